#include "Engine/Rack/Delay.h"
#include "Model/RouteAmount.h"
#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Patches.h"

namespace octadrift::test {

TEST_CASE("Displayed values: the timeline's scale includes the macros on its target") {
    const Patch patch =
        makeInstrumentPatch("filter_cutoff=440 macro1=0.5 macro1:filter_cutoff:0.25 lane1:filter_cutoff:0.1");
    const std::string expected = formatValue(getParameterSpec(Param::filterCutoff),
                                             Routing(patch).getSteadyStateValue(Param::filterCutoff));
    CHECK(expected == "1.04 kHz");
    CHECK(LaneScale(patch, 0).formatLabel(0.0F, EditorFixture(patch).getSession().slot) == expected);
}

TEST_CASE("Displayed values: the timeline clips where the target reaches the end of its range") {
    const auto [settings, expectedMin, expectedMax] = GENERATE(
        table<const char*, float, float>({{"mix=1 lane1:mix:0.25", -1.0F, 0.0F},
                                          {"mix=1 lane1:mix:-0.25", -1.0F, 0.0F},
                                          {"mix=0.5 lane1:mix:0.25", -1.0F, 1.0F},
                                          {"mix=0.75 lane1_polarity=unipolar lane1:mix:0.5", -1.0F, 0.0F},
                                          {"mix=1 macro1=1 macro1:mix:0.25 lane1:mix:0.5", -1.0F, -0.5F}}));
    const Patch patch = makeEffectPatch(settings);
    CHECK(LaneScale(patch, 0).getUnclippedRange() == std::pair(expectedMin, expectedMax));
}

TEST_CASE("Displayed values: a new route stays within the range of every target") {
    const Source source = GENERATE(Source::lane1, Source::wheel);
    const float normalisedValue = GENERATE(0.0F, 0.01F, 0.5F, 0.99F, 1.0F);
    for (const ParameterSpec& spec : ParameterTable::forProduct(Product::instrument).getSpecs()) {
        if (!spec.isRoutable || getAffectedSource(spec.id) == source)
            continue;
        INFO(spec.key << " at " << normalisedValue);
        Patch patch = makeInstrumentPatch();
        const float initial = patch.values[spec.id] = spec.fromNormalised(normalisedValue);
        const float amount = patch.values[getAmountParam(addAudibleRoute(patch, {source, spec.id}))];
        const float centre = spec.range.toNormalised(patch.values[spec.id]);
        CHECK(amount != 0.0F);
        CHECK_THAT(centre + amount, within(0.5, 0.5001));
        CHECK_THAT(patch.isBipolar(source) ? centre - amount : centre, within(0.5, 0.5001));
        if (normalisedValue == 0.5F)
            CHECK(patch.values[spec.id] == initial);
    }
}

TEST_CASE("Displayed values: a time amount is a factor, and octaves still parse") {
    const Patch patch = makeInstrumentPatch();
    const float amountPerOctave = 1.0F / getParameterSpec(Param::ampAttack).range.getLinearSpan();
    const auto [source, octaves, expected] =
        GENERATE(table<Source, float, std::string>({{Source::macro1, 7.0F, "\u00d7128"},
                                                    {Source::velocity, -2.0F, "\u00f74.00"},
                                                    {Source::lane1, 1.0F, "\u00d7/\u00f72.00"},
                                                    {Source::lane1, -1.0F, "\u00f7/\u00d72.00"}}));
    const Route route{source, Param::ampAttack};
    CHECK(formatAmount(patch, route, octaves * amountPerOctave) == expected);
    CHECK_THAT(parseAmount(patch, route, expected), within(octaves * amountPerOctave, 1e-5));
    CHECK_THAT(parseAmount(patch, route, "+7.0 oct"), within(7.0 * amountPerOctave, 1e-5));
    CHECK_THAT(parseAmount(patch, route, "x8"), within(3.0 * amountPerOctave, 1e-5));
    CHECK_THAT(parseAmount(patch, route, addDisplayedUnit("8", expected)),
               within(3.0 * amountPerOctave, 1e-5));
    CHECK_THAT(parseAmount(patch, route, formatAmount(patch, route, 1.0F)), within(1.0, 1e-4));
}

TEST_CASE("Displayed values: a count of one has a singular unit") {
    CHECK(formatQuantity(Unit::beats, 1.0) == "1 beat");
    CHECK(formatQuantity(Unit::cells, -1.0) == "-1 cell");
    CHECK(formatQuantity(Unit::cents, 1.01) == "1 cent");
    CHECK(formatQuantity(Unit::beats, 1.5) == "1.5 beats");
    CHECK(formatQuantity(Unit::seconds, 1.0) == "1.00 s");
}

TEST_CASE("Displayed values: the delay's Sync knob shows the note value that plays") {
    EditorFixture fixture(makeEffectPatch("delay=stereo delay_sync=32/1 tempo=120"));
    fixture.editor->getContent().showByName("delay");
    fixture.getSession().refresh();
    auto& knob = findComponent<Control>(*fixture.editor, "delay_sync");
    const double semibreveCount = Delay::computeDelaySeconds(fixture.processor.getPatch().values, 2.0) / 2.0;
    REQUIRE(semibreveCount < 32.0);
    CHECK(knob.getValueText() == juce::String(juce::roundToInt(semibreveCount)) + "/1");
    CHECK(knob.getTooltip().startsWith("32/1 is outside"));
    knob.setValueFromText("1/4");
    CHECK(knob.getValueText() == "1/4");
}

} // namespace octadrift::test
