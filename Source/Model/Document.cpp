#include "Model/Document.h"

#include "Model/Text.h"
#include "Model/UserError.h"

#include <ranges>

namespace octadrift {

std::vector<std::string> parseTags(std::string_view text) {
    std::vector<std::string> tags;
    for (const auto part : std::views::split(text, ','))
        tags.push_back(trimAndLowercase(std::string_view(part.begin(), part.end())));
    std::erase(tags, "");
    return tags;
}

void requireProduct(const Document& document, Product product) {
    if (document.patch.product != product)
        throw UserError("the preset is for " + std::string(getDisplayName(document.patch.product)) +
                        ", not " + std::string(getDisplayName(product)));
}

void updateKeyPitches(Patch& patch, const PresetInfo& info) {
    patch.tuning = info.tuning.computeKeyPitches();
}

void applyTuning(Patch& patch, PresetInfo& info, const ScalaTuning& tuning) {
    if (!getInfo(patch.product).isInstrument)
        throw UserError("a tuning applies only to the instrument, not to " +
                        std::string(getDisplayName(patch.product)));
    const bool isEqualTemperament = tuning.scaleText.empty() && tuning.mapText.empty();
    info.tuning = isEqualTemperament ? ScalaTuning{} : tuning;
    updateKeyPitches(patch, info);
}

void setSlotContent(Patch& patch, PresetInfo& info, std::optional<SlotContent> content) {
    patch.mappingKeys = computeMappingKeys(content);
    info.plugin = std::move(content);
}

} // namespace octadrift
