#include "Model/Product.h"

namespace octadrift {

namespace {

/// Returns `leading`, then every lane, then `trailing`.
std::vector<Generator> listGenerators(std::vector<Generator> leading,
                                      const std::vector<Generator>& trailing) {
    for (int lane = 0; lane < laneCount; ++lane)
        leading.push_back(getLaneGenerator(lane));
    leading.insert(leading.end(), trailing.begin(), trailing.end());
    return leading;
}

/// Returns the lanes and the macros, then `productSources`.
std::vector<Source> listSources(const std::vector<Source>& productSources) {
    std::vector<Source> sources;
    for (Source source{}; isLane(source) || isMacro(source);
         source = static_cast<Source>(toIndex(source) + 1))
        sources.push_back(source);
    sources.insert(sources.end(), productSources.begin(), productSources.end());
    return sources;
}

} // namespace

const ProductInfo& getInfo(Product product) {
    using enum Source;
    // clang-format off
    static const std::array<ProductInfo, products.size()> productInfos{{
        {.key = "instrument", .name = "Octadrift", .presetDirectoryName = "Instrument", .startupPresetName = "Rising_Tide",
         .isInstrument = true, .hasAudioInput = false,
         .generators = listGenerators({Generator::osc1, Generator::osc2, Generator::particles}, {}),
         .sources = listSources({env, velocity, key, wheel, pressure, slide}),
         .laneModes = {"song", "free", "note"}, .triggers = {"off", "note"}},
        {.key = "fx", .name = "Octadrift FX", .presetDirectoryName = "FX", .startupPresetName = "First_Light",
         .isInstrument = false, .hasAudioInput = true,
         .generators = listGenerators({}, {Generator::bed, Generator::particles}),
         .sources = listSources({follower}),
         .laneModes = {"song", "free"}, .triggers = {"off", "note", "hit"}}}};
    // clang-format on
    return productInfos[static_cast<std::size_t>(product)];
}

} // namespace octadrift
