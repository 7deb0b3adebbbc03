#include "Model/SectionEdits.h"
#include "Model/LaneQueries.h"

#include "Model/StageDefaults.h"
#include "Support/Catch.h"
#include "Support/Patches.h"

namespace octadrift::test {

TEST_CASE("Section paste, swap and reset include pins and paste works between products") {
    const Patch synth = makeInstrumentPatch(
        "lane2_seed=9 lane2_mode=note lane2_sync=1/4 lane2@4:0:1 lane2:pan:0.5 osc2_fray=0.25");
    Patch patch = makeEffectPatch("lane3_mode=free lane3@1:0 pan=1");
    pasteSection(patch, toSection(getLaneGenerator(2)), copySection(synth, toSection(getLaneGenerator(1))));
    CHECK(patch == makeEffectPatch("lane3_seed=9 lane3_sync=1/4 lane3@4:0:1 pan=1"));
    pasteSection(patch, Section::bed, "\xEF\xBB\xBF" + copySection(synth, Section::osc2) + "\r\n");
    CHECK(patch.values[Param::bedFray] == 0.25F);

    patch = synth;
    swapSections(patch, toSection(getLaneGenerator(1)), Section::lane1);
    CHECK((patch.pins[0].size() == 1 && patch.pins[1].empty() && patch.routes == synth.routes));
    for (const Section section : {Section::lane1, toSection(getLaneGenerator(1)), Section::osc2})
        resetSection(patch, section);
    CHECK(patch == makeInstrumentPatch("lane2:pan:0.5"));
}

TEST_CASE("A paste leaves the settings that say how a track uses its lane") {
    const std::string ownEdits =
        " lane6_depth=0.5 lane6_polarity=unipolar lane6_variation=0.3 lane6_variant=4 "
        "lane6_cc=74 lane6_cc_channel=3 lane6_message=bend";
    Patch patch = makeEffectPatch(ownEdits);
    pasteSection(patch, toSection(getLaneGenerator(5)),
                 copySection(makeEffectPatch("lane1_seed=9 lane1_sparsity=0.5 lane1_cc=1 lane1_cv=on"),
                             Section::lane1));
    CHECK(patch == makeEffectPatch("lane6_seed=9 lane6_sparsity=0.5" + ownEdits));
}

TEST_CASE("Every section round-trips exactly through copy and paste") {
    Random random(15);
    for (const Product product : products) {
        Patch patch = Patch::createInit(product);
        for (const ParameterSpec& spec : patch.getTable().getSpecs())
            patch.values[spec.id] = spec.fromNormalised(static_cast<float>(random.nextInt(1000)) / 999.0F);
        Patch rebuilt = Patch::createInit(product);
        for (const ParameterSpec& spec : patch.getTable().getSpecs())
            if (isRouteAmount(spec.id) || isMappedParam(spec.id) ||
                (isLane(getAffectedSource(spec.id)) && !isSharedLaneParam(spec)))

                rebuilt.values[spec.id] = patch.values[spec.id];
            else if (rebuilt.values[spec.id] != patch.values[spec.id])
                pasteSection(rebuilt, spec.section, copySection(patch, spec.section));
        CHECK(rebuilt == patch);
    }
}

TEST_CASE("Pasting invalid, foreign or incompatible text throws and leaves the patch unchanged") {
    const std::string validText = copySection(makeEffectPatch("lane1_seed=77"), Section::lane1);
    const auto replaceInValidText = [&validText](const std::string& from, const std::string& to) {
        return std::string(validText).replace(validText.find(from), from.size(), to);
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "does not contain"},
        {R"({"synth_version": "1.5.5", "settings": {}})", "does not contain"},
        {R"(["copied"])", "cannot be pasted"},
        {validText.substr(0, validText.size() / 2), "unexpected end"},
        {replaceInValidText("77", "-3"), "range"},
        {replaceInValidText("lane1_seed", "lane1_sead"), "lane1_sead"},
        {replaceInValidText(R"("lane1_cv": "off",)", ""), "missing"},
        {copySection(makeEffectPatch(), Section::delay), "incompatible with Lane 2"}};
    for (const auto& [text, expectedMessage] : cases) {
        Patch patch = makeEffectPatch("lane2_seed=5");
        CHECK_THROWS_WITH(pasteSection(patch, toSection(getLaneGenerator(1)), text),
                          contains(expectedMessage));
        CHECK(patch == makeEffectPatch("lane2_seed=5"));
    }
}

TEST_CASE("An added resonator is a pluck in Init, and leaves a shaped oscillator playing") {
    const auto [original, expected] = GENERATE(table<Patch, Patch>(
        {{makeInstrumentPatch(),
          makeInstrumentPatch("resonator=string resonator_strike=0.7 amp_release=2 osc1_level=off")},
         {makeInstrumentPatch("osc1_fray=1 amp_release=0.5"),
          makeInstrumentPatch("resonator=string resonator_strike=0.7 osc1_fray=1 amp_release=0.5")},
         {makeEffectPatch(), makeEffectPatch("resonator=string resonator_mix=0.5")}}));
    Patch patch = original;
    addStage(patch, Section::resonator);
    CHECK(patch == expected);
}

} // namespace octadrift::test
