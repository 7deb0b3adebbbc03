#include "Model/DocumentEditor.h"
#include "Model/SlotEdits.h"
#include "Model/Text.h"
#include "Model/UserError.h"
#include "Support/Catch.h"
#include "Support/Patches.h"

namespace octadrift::test {

namespace {

/// A DocumentStore that logs its automation gestures.
struct MemoryDocumentStore final : DocumentStore {
    explicit MemoryDocumentStore(const Patch& patch) : state(EditState::fromDocument({patch, {}, {}})) {}

    [[nodiscard]] Document getDocument() const override { return state.toDocument({}); }
    [[nodiscard]] EditState getEditState() const override { return state; }
    [[nodiscard]] float getValue(Param id) const override { return state.patch.values[id]; }
    [[nodiscard]] int getRestoreCount() const override { return restoreCount; }
    void capturePluginState() override {
        if (state.info.plugin)
            state.info.plugin->state.setText(hostedState);
    }
    void setValue(Param id, float value) override {
        state.patch.values[id] = getParameterSpec(id).constrain(value);
    }
    void changeState(const EditState& from, const EditState& to) override {
        if (shouldFail)
            throw UserError("the store failed");
        ParameterValues values = state.patch.values;
        forEachChange(from.patch.values, to.patch.values,
                      [&](Param id) { values[id] = to.patch.values[id]; });
        state = to;
        state.patch.values = values;
    }
    void publishLaneEdit(int /*lane*/, const LaneFields& /*fields*/) override {}
    void beginAutomationGesture(Param id) override {
        gestureLog.push_back("begin " + getParameterSpec(id).key);
    }
    void endAutomationGesture(Param id) override { gestureLog.push_back("end " + getParameterSpec(id).key); }

    EditState state;
    std::vector<std::string> gestureLog;
    std::string hostedState; ///< What the hosted plug-in would save.
    int restoreCount = 0;
    bool shouldFail = false;
};

struct DocumentEditorFixture {
    explicit DocumentEditorFixture(const Patch& patch = makeInstrumentPatch()) : store(patch) {}

    [[nodiscard]] const Patch& getPatch() const { return store.state.patch; }
    [[nodiscard]] SlotContent getPlugin() const { return store.state.info.plugin.value_or(SlotContent{}); }
    void chooseAndMap(const std::string& name, bool isInstrument = false) {
        editor.editSlot([&](Patch& patch, PresetInfo& info) {
            choosePlugin(patch, info, {"LV2", "urn:" + name, name}, isInstrument);
            mapParameter(patch, info, 0, {"cutoff", "Cutoff"}, 0.7F);
        });
    }

    MemoryDocumentStore store;
    History history;
    std::vector<std::string> errors;
    int stateChangeCount = 0;
    std::optional<double> songSeconds;
    DocumentEditor editor{
        store,
        history,
        {.onStateChange = [this](const EditState&, const EditState&) { ++stateChangeCount; },
         .onError = [this](const std::string& message) { errors.push_back(message); },
         .getSongSeconds = [this](double) { return songSeconds; }}};
};

ScalaTuning makeFifthsTuning() {
    ScalaTuning tuning{"Fifths", {}, {}};
    tuning.readScale("\n2\n3/2\n2/1\n");
    return tuning;
}

} // namespace

TEST_CASE("DocumentEditor: an edit is constrained, and is one undo step and one automation gesture") {
    DocumentEditorFixture fixture;
    fixture.editor.setParameter(Param::pan, 5.0F);
    CHECK(fixture.getPatch() == makeInstrumentPatch("pan=1"));
    CHECK(joinStrings(fixture.store.gestureLog) == "begin pan, end pan");
    CHECK(fixture.stateChangeCount == 1);

    fixture.editor.undo();
    CHECK(fixture.getPatch() == makeInstrumentPatch());
    CHECK_FALSE(fixture.editor.canUndo());
    fixture.editor.redo();
    CHECK(fixture.getPatch() == makeInstrumentPatch("pan=1"));
    CHECK_FALSE(fixture.editor.canRedo());
}

TEST_CASE("DocumentEditor: the values of a gesture form one undo step") {
    DocumentEditorFixture fixture;
    fixture.editor.beginGesture(Param::pan);
    for (const float value : {0.25F, 0.5F})
        fixture.editor.setGestureValue(value);
    CHECK(fixture.editor.isInGesture(Param::pan));
    CHECK(fixture.editor.readValue(Param::pan) == 0.5F);
    fixture.editor.endGesture();
    CHECK_FALSE(fixture.editor.isInAnyGesture());
    CHECK(joinStrings(fixture.store.gestureLog) == "begin pan, end pan");

    fixture.editor.undo();
    CHECK(fixture.getPatch() == makeInstrumentPatch());
    CHECK_FALSE(fixture.editor.canUndo());
}

TEST_CASE("DocumentEditor: each editInGesture call replaces the previous call's change") {
    DocumentEditorFixture fixture;
    for (const char* edits : {"pan=0.5 lane1@4:0.5", "lane1@8:0.5"})
        fixture.editor.editInGesture([edits](Patch& patch) { applyPatchEdits(patch, edits); });
    CHECK(fixture.getPatch() == makeInstrumentPatch("lane1@8:0.5"));
    fixture.editor.undo();
    CHECK(fixture.getPatch() == makeInstrumentPatch());
    CHECK_FALSE(fixture.editor.canUndo());
}

TEST_CASE("DocumentEditor: undo preserves a value that the host has automated") {
    DocumentEditorFixture fixture;
    fixture.editor.setParameter(Param::pan, 0.5F);
    fixture.store.setValue(Param::tempo, 90.0F);
    fixture.editor.undo();
    CHECK(fixture.getPatch() == makeInstrumentPatch("tempo=90"));
}

TEST_CASE(
    "DocumentEditor: a rejected edit reports its error, and changes neither the state nor the history") {
    DocumentEditorFixture fixture(makeEffectPatch());
    const EditState initial = fixture.store.state;
    CHECK_FALSE(fixture.editor.editPatch([](Patch& patch) {
        patch.values[Param::pan] = 1.0F;
        throw UserError("rejected");
    }));
    fixture.editor.addRoute({Source::lane1, getLaneParam(0, LaneKey::depth)});
    fixture.editor.loadPreset({makeInstrumentPatch(), {}, {}});
    CHECK_FALSE(fixture.editor.setTuning(makeFifthsTuning()));

    REQUIRE(fixture.errors.size() == 4);
    CHECK(fixture.errors[0] == "rejected");
    CHECK_THAT(fixture.errors[1], contains("cycle"));
    CHECK_THAT(fixture.errors[2], contains("the preset is for"));
    CHECK_THAT(fixture.errors[3], contains("only to the instrument"));
    CHECK(fixture.store.state == initial);
    CHECK_FALSE(fixture.editor.canUndo());
}

TEST_CASE("DocumentEditor: automation gestures are closed when the store throws") {
    DocumentEditorFixture fixture;
    fixture.store.shouldFail = true;
    fixture.editor.setParameter(Param::pan, 0.5F);
    CHECK(joinStrings(fixture.errors) == "the store failed");
    CHECK(joinStrings(fixture.store.gestureLog) == "begin pan, end pan");
}

TEST_CASE("DocumentEditor: adding and removing a route are undo steps") {
    DocumentEditorFixture fixture;
    const Route route{Source::lane1, Param::pan};
    fixture.editor.addRoute(route);
    const Patch routedPatch = fixture.getPatch();
    CHECK(routedPatch.routes[0] == route);
    CHECK(routedPatch.getRouteAmount(0) != 0.0F);
    fixture.editor.removeRoute(0);
    CHECK_FALSE(fixture.getPatch().routes[0].isConnected());
    fixture.editor.undo();
    CHECK(fixture.getPatch() == routedPatch);
}

TEST_CASE("DocumentEditor: A and B each keep their patch and their edited status") {
    DocumentEditorFixture fixture;
    fixture.editor.switchVersion();
    fixture.editor.setParameter(Param::pan, 0.5F);
    fixture.editor.switchVersion();
    CHECK(fixture.getPatch() == makeInstrumentPatch());
    CHECK_FALSE(fixture.store.state.isEdited());
    fixture.editor.switchVersion();
    CHECK(fixture.getPatch() == makeInstrumentPatch("pan=0.5"));
    CHECK(fixture.store.state.isEdited());

    fixture.editor.copyToOtherVersion();
    fixture.editor.switchVersion();
    CHECK_FALSE(fixture.store.state.versions.isBActive);
    CHECK(fixture.getPatch() == makeInstrumentPatch("pan=0.5"));
}

TEST_CASE("DocumentEditor: a macro name is an edit, a song setting is not, and saving adds no undo step") {
    DocumentEditorFixture fixture;
    fixture.editor.loadPreset({makeInstrumentPatch("pan=0.5"), {"First", {}, {}, {}}, {}});
    fixture.editor.setParameter(Param::tempo, 90.0F);
    CHECK_FALSE(fixture.editor.readDocument().workspace.isEdited);
    fixture.editor.setMacroName(0, "Air");
    CHECK(fixture.editor.readDocument().workspace.isEdited);

    fixture.editor.markSaved({"Second", {}, {}, {}});
    CHECK_FALSE(fixture.editor.readDocument().workspace.isEdited);
    fixture.editor.renamePreset("Second", "Third");
    fixture.editor.undo();
    CHECK(fixture.store.state.info.macroNames[0].empty());
    CHECK(fixture.store.state.info.name == "Third");
    CHECK(fixture.editor.readDocument().workspace.isEdited);
}

TEST_CASE("DocumentEditor: the key pitches follow the tuning through presets, versions and undo") {
    DocumentEditorFixture fixture;
    const auto checkTuning = [&fixture](const ScalaTuning& expected) {
        CHECK(fixture.store.state.info.tuning == expected);
        CHECK(fixture.getPatch().tuning == expected.computeKeyPitches());
    };
    CHECK(fixture.editor.setTuning(makeFifthsTuning()));
    checkTuning(makeFifthsTuning());
    fixture.editor.loadPreset({makeInstrumentPatch("pan=0.5"), {}, {}});
    checkTuning(makeFifthsTuning());
    fixture.editor.switchVersion();
    checkTuning(makeFifthsTuning());
    fixture.editor.setTuning({});
    checkTuning({});
    fixture.editor.undo();
    checkTuning(makeFifthsTuning());
    while (fixture.editor.canUndo())
        fixture.editor.undo();
    checkTuning({});
}

TEST_CASE("DocumentEditor: a new loop in Hz stores the mean tempo up to its start, if the host has a tempo") {
    const Param loopTempo = getLaneParam(0, LaneKey::loopTempo);
    for (const auto& [songSeconds, expectedTempo] :
         {std::pair(std::optional(20.0), 96.0F), {std::nullopt, 0.0F}}) {
        DocumentEditorFixture fixture;
        fixture.songSeconds = songSeconds;
        fixture.editor.editPatch(
            [](Patch& patch) { applyPatchEdits(patch, "lane1_loop=8 lane1_loop_start=32"); });
        CHECK(fixture.getPatch().values[loopTempo] == expectedTempo);
    }
}

TEST_CASE("DocumentEditor: the history is cleared only after the host restores a state") {
    DocumentEditorFixture fixture;
    fixture.editor.setParameter(Param::pan, 0.5F);
    fixture.editor.clearHistoryIfRestored();
    CHECK(fixture.editor.canUndo());
    ++fixture.store.restoreCount;
    fixture.editor.clearHistoryIfRestored();
    CHECK_FALSE(fixture.editor.canUndo());
}

TEST_CASE("Choosing a hosted instrument switches the oscillators off in the same undo step") {
    DocumentEditorFixture fixture(makeInstrumentPatch("osc2_level=-6 lane1:osc1_level:0.2"));
    const Patch original = fixture.getPatch();
    fixture.chooseAndMap("synth", /*isInstrument=*/true);
    CHECK_FALSE(fixture.getPatch().isSectionEnabled(Section::osc1));
    CHECK_FALSE(fixture.getPatch().isSectionEnabled(Section::osc2));
    CHECK(fixture.getPatch().isSectionEnabled(Section::plugin));
    fixture.editor.undo();
    CHECK(fixture.getPatch() == original);
    CHECK_FALSE(fixture.store.state.info.plugin);
    fixture.editor.redo();
    fixture.editor.editSlot(removePlugin);
    CHECK(fixture.getPatch().isSectionEnabled(Section::osc1));
}

TEST_CASE("A user's plug-in stays through presets, and a preset's plug-in leaves with it") {
    DocumentEditorFixture fixture(makeEffectPatch());
    fixture.chooseAndMap("filter");
    const SlotContent userPlugin = fixture.getPlugin();
    const Document plainPreset{makeEffectPatch("lane2:plugin_param1:0.2"), {}, {}};
    fixture.editor.loadPreset(plainPreset);
    CHECK(fixture.getPlugin() == userPlugin);
    CHECK(fixture.getPatch().values[getMappedParam(0)] == 0.7F);
    CHECK(fixture.getPatch().values[Param::plugin] == 1.0F);
    CHECK(fixture.getPatch().mappingKeys[0] != 0);
    CHECK(fixture.getPatch().routes == plainPreset.patch.routes);
    CHECK_FALSE(fixture.store.state.isEdited());

    const Document pluginPreset =
        parseDocument(R"({"product": "fx", "plugin": {"format": "LV2", "id": "urn:echo", "state": "AAAA"}})");
    fixture.editor.loadPreset(pluginPreset);
    CHECK(fixture.getPlugin().reference.id == "urn:echo");
    fixture.store.hostedState = "BBBB";
    const Document saved = fixture.editor.readDocument();
    CHECK(*pluginPreset.info.plugin.value_or(SlotContent{}).state.getText() == "AAAA");

    fixture.store.state = EditState::fromDocument(parseStateDocument(writeDocument(saved), Product::fx));
    fixture.editor.loadPreset(plainPreset);
    CHECK_FALSE(fixture.store.state.info.plugin);
    CHECK(fixture.getPatch().mappingKeys == MappingKeys{});
}

TEST_CASE("A and B each keep their plug-in and its state, also through a save") {
    DocumentEditorFixture fixture(makeEffectPatch());
    fixture.chooseAndMap("filter");
    const SharedPluginState runningInstance = fixture.getPlugin().state;
    fixture.store.hostedState = "AAAA";
    fixture.editor.switchVersion();
    CHECK(fixture.getPlugin().state == runningInstance);
    fixture.store.hostedState = "BBBB";
    fixture.editor.switchVersion();
    CHECK(*fixture.getPlugin().state.getText() == "AAAA");

    fixture.store.hostedState = "AAAA";
    fixture.store.state = EditState::fromDocument(
        parseStateDocument(writeDocument(fixture.editor.readDocument()), Product::fx));
    fixture.editor.editSlot(removePlugin);
    fixture.editor.switchVersion();
    CHECK(*fixture.getPlugin().state.getText() == "BBBB");
    CHECK(fixture.getPlugin().mappings[0].name == "Cutoff");
    CHECK(fixture.getPatch().values[getMappedParam(0)] == 0.7F);
    fixture.editor.switchVersion();
    CHECK_FALSE(fixture.store.state.info.plugin);
    CHECK(fixture.errors.empty());
}

TEST_CASE("A plug-in's unknown fields are saved again, and invalid ones are named") {
    const auto makeText = [](const std::string& fields) {
        return R"({"product": "fx", "plugin": {"format": "CLAP", "id": "x")" + fields + "}}";
    };
    CHECK_THAT(writeDocument(parseDocument(makeText(R"(, "later": [7])"))), contains("\"later\""));
    CHECK_THROWS_WITH(parseDocument(makeText(R"(, "mappings": [{"id": "a", "number": 17}])")),
                      contains("a mapping's number"));
    CHECK_THROWS_WITH(parseDocument(makeText(R"(, "mappings": [{"id": "a"}, {"id": "a"}])")),
                      contains("two mappings have the id"));
    CHECK_THAT(
        writeDocument(parseStateDocument(makeText(R"(, "state": "AAAA", "mappings": 3)"), Product::fx)),
        contains("AAAA"));
}

TEST_CASE("Setting Pin rate turns Pin sync off, in the same undo step") {
    const Patch original = makeInstrumentPatch("lane5_pin_sync=1/4");
    DocumentEditorFixture fixture(original);
    const Param pinRate = getLaneParam(4, LaneKey::pinRate);
    if (GENERATE(false, true)) {
        fixture.editor.beginGesture(pinRate);
        fixture.editor.setGestureValue(5.5F);
        fixture.editor.endGesture();
    } else {
        fixture.editor.setParameter(pinRate, 5.5F);
    }
    CHECK(fixture.getPatch() == makeInstrumentPatch("lane5_pin_rate=5.5"));
    fixture.editor.undo();
    CHECK(fixture.getPatch() == original);
}

} // namespace octadrift::test
