#include "Model/Text.h"
#include "Support/Catch.h"

namespace octadrift::test {

TEST_CASE("An item is selected by its exact ID, then by its ID or name in any case") {
    const std::vector<NamedItem> items{
        {"gain", "Level"}, {"Gain", "Level"}, {"f0", "Gain"}, {"q", "F0"}, {"w", "Width"}};
    const auto select = [&items](const char* text) { return requireItemIndex(text, items, "knob"); };
    CHECK(select("Gain") == 1);
    CHECK(select(" F0 ") == 2);
    CHECK(select("WIDTH") == 4);
    CHECK_THROWS_WITH(select("level"), "several knobs are named 'level': give one of the IDs gain, Gain");
    CHECK_THROWS_WITH(select("widht"), "no knob has the ID or name 'widht'; did you mean 'Width'?");
}

} // namespace octadrift::test
