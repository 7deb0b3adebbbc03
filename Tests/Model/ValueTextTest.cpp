#include "Model/ValueText.h"
#include "Model/RouteAmount.h"
#include "Model/UserError.h"
#include "Support/Catch.h"
#include "Support/Patches.h"

namespace octadrift::test {
namespace {

const ParameterSpec& getInstrumentSpec(const char* key) {
    return ParameterTable::forProduct(Product::instrument).requireSpec(key);
}

} // namespace

TEST_CASE("Value parsing accepts units, decimal commas, thousands separators and any letter case") {
    const auto [key, text, value] =
        GENERATE(table<const char*, const char*, float>({{"osc1_persistence", "0,5", 0.5F},
                                                         {"osc1_persistence", " 50 % ", 0.5F},
                                                         {"osc1_persistence", ".25", 0.25F},
                                                         {"filter_cutoff", "2 kHz", 2000.0F},
                                                         {"filter_cutoff", "1,5KHZ", 1500.0F},
                                                         {"filter_cutoff", "1,000", 1000.0F},
                                                         {"filter_cutoff", "2\u00a0kHz", 2000.0F},
                                                         {"filter_cutoff", "1e3", 1000.0F},
                                                         {"lane1_rate", "0.01", 0.01F},
                                                         {"lane1_rate", "0,125", 0.125F},
                                                         {"amp_attack", "250 ms", 0.25F},
                                                         {"level", "\u22126 dB", -6.0F},
                                                         {"level", "+3", 3.0F},
                                                         {"osc2_level", "Off", -60.0F},
                                                         {"osc1_kind", " Simplex\r\n", 1.0F},
                                                         {"filter_type", "Low-pass", 1.0F},
                                                         {"lane1_sync", "1/8D", 13.0F},
                                                         {"lane1_cc", "74", 75.0F},
                                                         {"lane1_cc_bits", "14", 1.0F},
                                                         {"mpe", "TRUE", 1.0F},
                                                         {"osc1_seed", "4,217", 4217.0F},
                                                         {"lane1_loop", "3,25 beats", 3.25F},
                                                         {"OSC1_Tune", "-1 oct", -12.0F}}));
    INFO(key << " = " << text);
    CHECK(parseValue(getInstrumentSpec(key), text) == value);
}

TEST_CASE("A frequency takes the name of a note") {
    const ParameterSpec& cutoff = getInstrumentSpec("filter_cutoff");
    CHECK(parseValue(cutoff, "A4") == 440.0F);
    CHECK_THAT(parseValue(cutoff, " c#3"), within(138.59, 0.01));
    CHECK_THAT(parseValue(cutoff, "Bb1"), within(58.27, 0.01));
    CHECK_THROWS_WITH(parseValue(cutoff, "C-1"), contains("its range is"));
    CHECK_THROWS_WITH(parseValue(cutoff, "H2"), contains("expected a number"));
}

TEST_CASE("An invalid value is rejected with an error that states the key and the cause") {
    const auto [key, text, expectedMessage] =
        GENERATE(table<const char*, const char*, const char*>({{"osc1_octaves", "13", "1 to 12"},
                                                               {"osc1_octaves", "", "a number"},
                                                               {"osc1_octaves", "nan", "a number"},
                                                               {"osc1_octaves", "1e999", "a number"},
                                                               {"osc1_octaves", "4 Hz", "a number"},
                                                               {"osc1_octaves", "4 5", "a number"},
                                                               {"osc1_seed", "1.5", "an integer"},
                                                               {"lane1_steps", "1", "2 to 48"},
                                                               {"lane1_loop", "1.1", "multiple of 0.25"},
                                                               {"lane1_loop_start", "1,250", "thousands"},
                                                               {"osc1_kind", "pink", "perlin, simplex"},
                                                               {"lane1_cc", "120", "0 to 119"},
                                                               {"osc1_persistence", "50", "0 to 1"}}));
    CHECK_THROWS_WITH(parseValue(getInstrumentSpec(key), text), contains(expectedMessage) && contains(key));
}

TEST_CASE("The error for an unknown key suggests the closest match") {
    CHECK_THROWS_WITH(getInstrumentSpec("osc1_octavs"), contains("osc1_octaves"));
    CHECK_THROWS_WITH(getInstrumentSpec("cutoff"), contains("filter_cutoff"));
    CHECK_THROWS_WITH(getInstrumentSpec("wobble"), contains("Octadrift FX"));
}

TEST_CASE("A number without a unit is parsed in the field's displayed unit") {
    CHECK(parseDisplayedValue(getInstrumentSpec("osc1_fray"), "35") == 0.35F);
    CHECK(parseDisplayedValue(getInstrumentSpec("osc1_fray"), "0.35") == 0.35F);
    CHECK(parseDisplayedValue(getInstrumentSpec("amp_attack"), "500") == 0.5F);
}

TEST_CASE("Every formatted value parses back to within 0.006 of its normalised value") {
    for (const Product product : {Product::instrument, Product::fx})
        for (const ParameterSpec& spec : ParameterTable::forProduct(product).getSpecs())
            for (const float normalisedValue : {0.0F, 0.13F, 0.5F, 0.77F, 1.0F}) {
                const float value = spec.fromNormalised(normalisedValue);
                INFO(spec.key << " shows " << formatValue(spec, value));
                CHECK_THAT(spec.range.toNormalised(parseValue(spec, formatValue(spec, value))),
                           within(spec.range.toNormalised(value), 0.006));
            }
}

TEST_CASE("A route's amount is formatted and parsed in its target's unit") {
    const Patch patch = makeInstrumentPatch();
    const auto [source, target, amount, text] = GENERATE(table<Source, const char*, float, const char*>(
        {{Source::lane1, "filter_cutoff", 0.25F, "\u00b12.5 oct"},
         {getLaneSource(1), "lane1_morph", 0.15F, "\u00b115%"},
         {getLaneSource(2), "osc1_fine", 0.04F, "\u00b18 cents"},
         {Source::wheel, "osc1_fray", 0.65F, "+65%"},
         {Source::env, "level", -0.25F, "-18.0 dB"},
         {Source::macro1, "notes_high", 12.0F / 127.0F, "+12 st"},
         {Source::lane1, "pitch", 0.005F, "\u00b148 cents"}}));
    const Route route{source, getInstrumentSpec(target).id};
    CHECK(formatAmount(patch, route, amount) == text);
    CHECK_THAT(parseAmount(patch, route, text), within(amount, 0.001));
}

TEST_CASE("A new route has a small default amount and enables its target's module") {
    Patch patch = makeInstrumentPatch();
    const auto addAndFormatRoute = [&patch](const char* target) {
        const int slot = addAudibleRoute(patch, {Source::lane1, getInstrumentSpec(target).id});
        return formatAmount(patch, patch.routes[slot], patch.values[getAmountParam(slot)]);
    };
    CHECK(addAndFormatRoute("level") == "\u00b13.0 dB");
    CHECK(addAndFormatRoute("filter_cutoff") == "\u00b11.0 oct");
    CHECK(addAndFormatRoute("osc2_fray") == "\u00b125%");
    CHECK(patch.values.as<FilterType>(Param::filterType) == FilterType::lowpass);
    CHECK(patch.values[getOscParam(1, OscKey::level)] > -20.0F);
}

TEST_CASE("A route keeps its amount when its source changes but not when its target changes") {
    Patch patch = makeInstrumentPatch("lane1:filter_cutoff:0.2 lane2:pan:0.1");
    changeRoute(patch, 0, {getLaneSource(2), Param::filterCutoff});
    CHECK(patch == makeInstrumentPatch("lane3:filter_cutoff:0.2 lane2:pan:0.1"));
    changeRoute(patch, 0, {getLaneSource(2), Param::pitch});
    CHECK(formatAmount(patch, patch.routes[0], patch.values[getAmountParam(0)]) == "\u00b125 cents");
    CHECK_THROWS_WITH(changeRoute(patch, 0, {getLaneSource(1), Param::pan}), "Lane 2 already moves Pan");
    CHECK_THROWS_WITH(addAudibleRoute(patch, {getLaneSource(1), Param::pan}), contains("already"));
}

TEST_CASE("Routes to unroutable targets and routes that form cycles are rejected") {
    for (const char* target : {"rate", "lacunarity", "loop", "loop_start", "seed", "kind"})
        CHECK_THROWS_WITH(makeInstrumentPatch(std::string("lane2:lane1_") + target + ":0.1"),
                          contains("cannot move"));
    for (const char* cycle :
         {"lane1:lane1_morph:1", "lane1:lane2_morph:1 lane2:lane3_depth:1 lane3:lane1_offset:1",
          "env:lane1_depth:1 lane1:env_decay:1"})
        CHECK_THROWS_WITH(makeInstrumentPatch(cycle), contains("cycle"));
    CHECK_THROWS_WITH(makeEffectPatch("wheel:level:1"), contains("no source"));
    Patch full = makeInstrumentPatch();
    for (int slot = 0; slot < routeCount; ++slot)
        applyPatchEdits(full, "lane1:level:0.1");
    CHECK_THROWS_WITH(applyPatchEdits(full, "lane1:pan:0.1"), contains("32"));
}

TEST_CASE("A note is parsed from a MIDI number or a note name") {
    for (const auto& [text, note] :
         {std::pair("60", 60), {"C4", 60}, {" f#3", 54}, {"Bb2", 46}, {"b2", 47}, {"c-1", 0}, {"G9", 127}})
        CHECK(parseNote("a note", text) == note);
    for (const char* text : {"", "c", "h4", "a9", "128"})
        CHECK_THROWS_AS(parseNote("a note", text), UserError);
}

} // namespace octadrift::test
