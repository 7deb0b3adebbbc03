#include "Hosts/Ardour.h"
#include "Presets/FactoryPresets.h"
#include "Support/Catch.h"

#include <format>

namespace octadrift::test {

TEST_CASE("Ardour lists and loads the factory presets as VST3 and LV2, and a reopened song keeps later edits",
          "[slow]") {
    const Ardour ardour({"VST3", "LV2"});
    juce::String labels;
    for (const Product product : products)
        for (const Document& preset : getFactoryPresets(product))
            labels << toJuce(preset.info.category + " - " + preset.info.name) << "\n";
    (ardour.homeDirectory / "labels.txt").replaceWithText(labels, false, false, "\n");
    ardour.runCommand(
        toJuce("cp -R " + quoteShellPath(getBuildFile("Source/Apps/vst3-presets")) + " .vst3/presets"));

    ardour.runScript("tracks.lua", "\"$PWD/song\"");
    const std::string output =
        ardour.runScript("presets.lua", "\"$PWD\" 'Bass - Fraying Bass' 'Tape - Worn Cassette'");
    ardour.reopenAndSave();

    const std::map<std::string, std::string> states = ardour.readPluginStates();
    for (int number = 1; number <= 8; ++number) {
        INFO("Track " << number);
        const Product product = number % 2 == 1 ? Product::instrument : Product::fx;
        CHECK_THAT(output, contains(std::format("Track {} lists {} presets", number,
                                                getFactoryPresets(product).size())));
        Document expected =
            findFactoryPreset(product == Product::fx ? "Worn Cassette" : "Fraying Bass").value_or(Document());
        if ((number - 1) % 4 >= 2)
            expected.patch.values[getNoiseParam(Generator::lane1, NoiseKey::seed)] = 777.0F;
        const Document saved = parseSavedState(states.at(std::to_string(number)), product);
        CHECK(saved.info == expected.info);
        CHECK(saved.patch.routes == expected.patch.routes);
        // A VST3 host stores normalised values.
        for (const ParameterSpec& spec : saved.patch.getTable().getSpecs()) {
            INFO(spec.key);
            CHECK_THAT(spec.range.toNormalised(saved.patch.values[spec.id]),
                       within(spec.range.toNormalised(expected.patch.values[spec.id]), 1e-6));
        }
    }
}

} // namespace octadrift::test
