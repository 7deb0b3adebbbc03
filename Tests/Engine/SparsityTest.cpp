#include "Engine/Preview.h"
#include "Support/TestHost.h"

namespace octadrift::test {

namespace {

/// Reads 2000 cells of lane 1 from its curve, at 20 points in each.
Samples readLongLane(const std::string& edits) {
    const Patch patch = makeEffectPatch("lane1_rate=1 " + edits);
    return Preview(patch, Snapshot()).readLane(0, 0.0, 0.0503, 40000);
}

double measureRestFraction(const Samples& lane) {
    return static_cast<double>(std::ranges::count(lane, 0.0F)) / static_cast<double>(lane.size());
}

} // namespace

TEST_CASE(
    "A sparse lane rests at exactly 0 for the fraction that Sparsity gives, and still reaches full height") {
    const std::string polarity = GENERATE("unipolar", "bipolar");
    for (const char* kind : {"perlin", "simplex", "opensimplex", "value"}) {
        for (const char* noise :
             {"lane1_octaves=1", "lane1_octaves=4", "lane1_octaves=3 lane1_fractal=ridged",
              "lane1_octaves=2 lane1_fractal=turbulence lane1_variation=0.5"}) {
            for (const double sparsity : {0.1, 0.5, 0.9, 0.99}) {
                const std::string edits = "lane1_polarity=" + polarity + " lane1_kind=" + kind + " " + noise +
                                          " lane1_sparsity=" + std::to_string(sparsity);
                INFO(edits);
                const Samples lane = readLongLane(edits);
                CHECK_THAT(measureRestFraction(lane), within(sparsity, 0.05));
                CHECK(measurePeak(lane) > 0.95);
                CHECK(measurePeak(lane) < 1.001);
            }
        }
    }
}

TEST_CASE("Raising Sparsity only removes events") {
    const std::string polarity = GENERATE("lane1_polarity=unipolar", "lane1_polarity=bipolar");
    Samples previous = readLongLane(polarity + " lane1_sparsity=0.1");
    for (const char* sparsity : {"0.3", "0.8", "0.95"}) {
        const Samples lane = readLongLane(polarity + " lane1_sparsity=" + sparsity);
        int newEventCount = 0;
        for (std::size_t i = 0; i < lane.size(); ++i)
            newEventCount += previous[i] == 0.0F && std::abs(lane[i]) > 1e-3F ? 1 : 0;
        CHECK(newEventCount == 0);
        previous = lane;
    }
}

TEST_CASE("Pins keep a sparse lane's events out of a passage, and leave the others as they were") {
    const std::string edits = "lane1_polarity=unipolar lane1_sparsity=0.8 lane1_rate=4 ";
    const Samples unpinned = renderLaneCv(makeEffectPatch(edits), 12.0);
    const Samples pinned =
        renderLaneCv(makeEffectPatch(edits + "lane1@7:-1:1 lane1@8:-1 lane1@16:-1 lane1@17:-1:1"), 12.0);
    CHECK(measurePeak(slice(unpinned, 193000, 190000)) > 0.5);
    CHECK(measurePeak(slice(pinned, 193000, 190000)) == 0.0);
    CHECK(measurePeak(slice(subtractSamples(pinned, unpinned), 0, 160000)) < 1e-6);
}

TEST_CASE("Two variants correlate by 1 minus Variation, and keep the lane's depth") {
    std::vector<std::string> kinds = listKindEdits("lane1_");
    kinds.insert(kinds.end(), {"lane1_fractal=ridged ", "lane1_kind=opensimplex lane1_fractal=turbulence "});
    for (const std::string& kind : kinds) {

        const Samples shared = readLongLane(kind);
        CHECK(readLongLane(kind + "lane1_variant=7") == shared);
        for (const double variation : {0.2, 0.5, 1.0}) {
            const std::string edits = kind + "lane1_variation=" + std::to_string(variation);
            INFO(edits);
            const Samples first = readLongLane(edits), second = readLongLane(edits + " lane1_variant=1");
            CHECK_THAT(computeCorrelation(first, second), within(1.0 - variation, 0.1));
            CHECK_THAT(computeStdDev(second), within(computeStdDev(shared), 0.05));
        }
    }
}

} // namespace octadrift::test
