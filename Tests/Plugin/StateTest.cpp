#include "Model/Json.h"
#include "Model/Text.h"
#include "Plugin/Processor.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/ProcessorHelpers.h"

namespace octadrift::test {
namespace {

constexpr const char* padSettings = "osc1_seed=4242 filter_type=lowpass lane1:filter_cutoff:0.2 ";

Json makePadState() {
    return Json::parse(
        writeDocument({makeInstrumentPatch(padSettings), {"My Pad", {}, {}, {}}, {1.5F, {}, false, {}}}));
}

} // namespace

TEST_CASE("A state with an unreadable value loads the other values, and is saved unchanged") {
    const auto [jsonPointer, value, expectedSettings, expectedMessage] =
        GENERATE(table<std::string, std::string, std::string, std::string>(
            {{"/parameters/lane4_kind", R"("worley")", "", "lane4_kind cannot be 'worley'"},
             {"/parameters/lane4_morph", "null", "", "lane4_morph must be"},
             {"/parameters/voices", "64", "voices=32", "voices cannot be '64'"},
             {"/parameters/osc1_fray", "1.0001", "osc1_fray=1", "osc1_fray cannot be"},
             {"/parameters/OSC1_SEED", "7", "", "twice"},
             {"/parameters/sparkle", "[1, 2]", "", "unknown field 'sparkle'"},
             {"/format", "9", "", "later version"},
             {"/category", "{}", "", "category must be"},
             {"/workspace/scale", "2.5", "", "scale cannot be"},
             {"/workspace/midi_learn", R"({"200": "pan"})", "", "learned controller"},
             {"/workspace", "3", "", "must be an object"},
             {"/routes/1", R"({"slot": 999, "source": "lane1", "target": "pan", "amount": 1})", "", "slot"},
             {"/routes/1", R"({"slot": 1, "source": "lane2", "target": "pan", "amount": 1})", "",
              "two routes"},
             {"/routes/1", "7", "", "must be an object"}}));
    INFO(jsonPointer << " " << value);
    Json state = makePadState();
    state[Json::json_pointer(jsonPointer)] = Json::parse(value);
    Processor processor(Product::instrument);
    restoreProcessorState(processor, state.dump());
    CHECK(processor.getPatch() == makeInstrumentPatch(std::string(padSettings) + expectedSettings));
    CHECK(processor.getDocument().info.name == "My Pad");
    CHECK_THAT(joinStrings(processor.listStateErrors()), contains(expectedMessage));
    CHECK(Json::parse(saveProcessorState(processor)) == state);

    processor.setValue(Param::pan, 0.5F);
    state["parameters"]["pan"] = 0.5;
    CHECK(Json::parse(saveProcessorState(processor))["parameters"] == state["parameters"]);
}

TEST_CASE("A user edit replaces an unreadable value") {
    Json state = makePadState();
    state["parameters"]["voices"] = 64;
    Processor processor(Product::instrument);
    restoreProcessorState(processor, state.dump());
    processor.setValue(Param::voices, 8.0F);
    CHECK(Json::parse(saveProcessorState(processor))["parameters"]["voices"] == 8);
    CHECK(processor.listStateErrors().empty());
}

TEST_CASE("An unreadable route keeps its slot until it is removed") {
    Json state = makePadState();
    state["routes"][1] = Json::parse(R"({"slot": 2, "source": "tide", "target": "pan", "amount": 0.5})");
    Processor processor(Product::instrument);
    restoreProcessorState(processor, state.dump());
    Patch patch = processor.getPatch();
    applyPatchEdits(patch, "lane3:level:0.25 route2_amount=0.75");
    processor.setPatch(patch);
    state["routes"][1]["amount"] = 0.75;
    CHECK(Json::parse(saveProcessorState(processor))["routes"][1] == state["routes"][1]);
    CHECK(Json::parse(saveProcessorState(processor))["routes"][2]["slot"] == 3);

    patch.disconnectRoute(1);
    processor.setPatch(patch);
    CHECK(Json::parse(saveProcessorState(processor))["routes"].size() == 2);
    CHECK(processor.listStateErrors().empty());
}

TEST_CASE("A rejected state is saved back unchanged until the first edit") {
    const std::string state = GENERATE(makePadState().dump().substr(0, 500),
                                       std::string(R"({"product": "fx"})"), std::string("\0\1\xff", 3));
    Processor processor(Product::instrument);
    processor.setPatch(makeInstrumentPatch("osc1_seed=5"));
    restoreProcessorState(processor, state);
    processor.setEditorLayout(1.25F);
    CHECK(processor.getPatch() == makeInstrumentPatch("osc1_seed=5"));
    CHECK(saveProcessorState(processor) == state);
    CHECK_THAT(joinStrings(processor.listStateErrors()), contains("was not loaded"));

    processor.setValue(Param::pan, 0.5F);
    CHECK(parseDocument(saveProcessorState(processor)).patch == makeInstrumentPatch("osc1_seed=5 pan=0.5"));
    CHECK(processor.listStateErrors().empty());
}

TEST_CASE("The processor derives the key pitches from the document's tuning, and ignores any others") {
    ScalaTuning tuning{"Fifths", {}, {}};
    tuning.readScale("\n2\n3/2\n2/1\n");
    Processor processor(Product::instrument);
    processor.loadDocument({makeInstrumentPatch(),
                            {.category = {}, .description = {}, .unreadFields = {}, .tuning = tuning},
                            {}});
    CHECK(processor.getPatch().tuning == tuning.computeKeyPitches());

    const EditState tuned = processor.getEditState();
    EditState untuned = tuned;
    untuned.info.tuning = {};
    processor.changeState(tuned, untuned);
    CHECK_FALSE(processor.getPatch().tuning.has_value());
}

TEST_CASE("A state from the DAW's preset menu keeps the song's tempo, MIDI learn and window") {
    Document song{makeEffectPatch("tempo=90 pan=0.5"), {}, {}};
    song.workspace.editorScale = 1.5F;
    song.workspace.learnedControllers = {{74, Param::filterCutoff}};
    Processor processor(Product::fx);
    processor.loadDocument(song);

    Document preset{makeEffectPatch("mix=0.25"), {"From the menu", "Tape", {}, {}}, {}};
    preset.workspace.isPreset = true;
    restoreProcessorState(processor, writeDocument(preset));
    CHECK(parseStateDocument(saveProcessorState(processor), Product::fx) ==
          Document{makeEffectPatch("tempo=90 mix=0.25"), preset.info, song.workspace});
}

} // namespace octadrift::test
