#include "Gui/Timeline/LaneScale.h"
#include "Support/EditorFixture.h"
#include "Support/MessageLoop.h"
#include "Support/SlotFixture.h"

#include <ranges>

namespace octadrift::test {

namespace {

struct SlotEditorFixture : EditorFixture {
    explicit SlotEditorFixture(const Document& document)
        : EditorFixture(Patch::createInit(document.patch.product)) {
        processor.prepareToPlay(48000.0, 256);
        restoreAndWait(processor, document);
        editor->getContent().showByName("plugin");
        advanceTicks(1);
    }

    /// Processes audio and runs the timers, for 50 ms in each tick.
    void advanceTicks(int tickCount) {
        for (int tick = 0; tick < tickCount; ++tick) {
            processBlocks(processor, 10);
            processor.flushHostNotifications();
            getSession().refresh();
        }
    }
    void dropSource(Source source, const juce::String& target) {
        dynamic_cast<juce::DragAndDropTarget&>(findComponent(*editor, target))
            .itemDropped({toIndex(source), nullptr, {}});
        getSession().refresh();
    }
    void pickFromDialog(const juce::String& title, const juce::String& search) {
        auto& dialog = findComponent<Dialog>(*editor, title);
        auto& field = findComponent<juce::TextEditor>(dialog, "Search");
        field.setText(search);
        field.onTextChange();
        REQUIRE(waitUntil([&] {
            getSession().refresh();
            return findDescendants<RowList>(dialog).front()->getSelectedRow() == 0;
        }));
        field.onReturnKey();
        getSession().refresh();
    }
    std::vector<std::string> listChainTabs() {
        std::map<int, std::string> titlesByX;
        for (const StageTab* tab : findDescendants<StageTab>(*editor))
            if (tab->isVisible())
                titlesByX[tab->getX()] = tab->getTitle().toStdString();
        const auto titles = std::views::values(titlesByX);
        return {titles.begin(), titles.end()};
    }
};

} // namespace

TEST_CASE("The chain has tabs only for the stages in use, in the rack's order") {
    SlotEditorFixture fixture({makeEffectPatch("drive=tape reverb=on lane1:chorus_mix:0.1"), {}, {}});
    using Titles = std::vector<std::string>;
    CHECK(fixture.listChainTabs() ==
          Titles{"Input", "Filter", "Plug-in", "Drive", "Chorus", "Reverb", "Output"});
    fixture.pressKey("reverb page", {juce::KeyPress::leftKey, juce::ModifierKeys::shiftModifier, 0});
    auto& drive = findComponent<StageTab>(*fixture.editor, "drive page");
    drive.setTopLeftPosition(drive.getParentWidth() - drive.getWidth(), 0);
    drive.onDrop();
    CHECK(fixture.listChainTabs() ==
          Titles{"Input", "Filter", "Plug-in", "Reverb", "Chorus", "Drive", "Output"});
    CHECK(findModuleIndex(fixture.processor.getPatch().order, Section::reverb) <
          findModuleIndex(fixture.processor.getPatch().order, Section::drive));
    fixture.getSession().undo();
    fixture.getSession().undo();
    CHECK(fixture.processor.getPatch().order == rackSections);

    fixture.getSession().documentEditor.setParameter(Param::reverb, 0.0F);
    CHECK(fixture.listChainTabs().size() == 7);
    fixture.editor->getContent().showByName("follower");
    fixture.getSession().documentEditor.loadPreset({makeEffectPatch("wobble=on"), {"Other", {}, {}, {}}, {}});
    CHECK(fixture.listChainTabs() == Titles{"Input", "Wobble", "Filter", "Output"});
}

TEST_CASE("A plug-in with no editor is chosen and mapped from lists, and shows its own names and texts",
          "[slow]") {
    SlotEditorFixture fixture({makeInstrumentPatch(), {}, {}});
    fixture.clickButton("Choose");
    fixture.pickFromDialog("Choose a plug-in", "probe SYNTH");
    CHECK_FALSE(fixture.processor.getPatch().isSectionEnabled(Section::osc1));
    fixture.dropSource(getLaneSource(1), "slot");
    CHECK(compat::getListBoxModel(findComponent<RowList>(*fixture.editor, "Parameters"))->getNumRows() ==
          probeParam::count - 1);
    fixture.pickFromDialog("Map a parameter", "level");

    const Patch patch = fixture.processor.getPatch();
    CHECK(patch.routes[0] == Route{getLaneSource(1), getMappedParam(0)});
    CHECK(findComponent<SourceHandle>(*fixture.editor, "Route 1 target")
              .createAccessibilityHandler()
              ->getValueInterface()
              ->getCurrentValueAsString() == "Level");
    CHECK(fixture.getSession().selection.getGenerator() == getLaneGenerator(1));
    auto& knob = findComponent<Control>(*fixture.editor, "Level");
    knob.setValueFromText("600 units");
    CHECK(fixture.processor.getValue(getMappedParam(0)) == 0.6F);
    CHECK(knob.getValueText() == "600 units");
    CHECK(LaneScale(fixture.getSession().getPatch(), 1).formatLabel(1.0F, fixture.getSession().slot) ==
          "850 units");
    knob.setValueFromText("loud");
    CHECK(fixture.getSession().notifications.getLatest().isError);
    knob.keyPressed(juce::KeyPress(juce::KeyPress::deleteKey));
    CHECK(fixture.processor.getValue(getMappedParam(0)) == 1.0F);
}

TEST_CASE("The slot's page names a missing plug-in, and keeps its knobs") {
    SlotEditorFixture fixture(
        makeHostingDocument(Product::fx, {"LV2", "urn:absent", "Lost Filter"}, {"cutoff"}));
    CHECK_THAT(findComponent(*fixture.editor, "slot").getDescription().toStdString(),
               contains("Lost Filter") && contains("not installed"));
    CHECK(findComponent<Control>(*fixture.editor, "Hosted cutoff").getParameterId() == getMappedParam(0));
    fixture.clickButton("Try again");
    CHECK(fixture.processor.getPluginLoader().getStatus() == PluginLoader::Status::missing);
}

TEST_CASE("A touch in the hosted editor maps and moves a parameter, and an echo does not") {
    runWithDisplay("Hidden: touches in a hosted editor");
}

TEST_CASE("Hidden: touches in a hosted editor", "[.]") {
    ignoreXErrors();
    SlotEditorFixture fixture(
        makeProbeDocument({probeParam::signal, probeParam::echo},
                          "plugin_param1=0.5 plugin_param2=1 lane1:plugin_param1:0.3 lane1_rate=4"));
    ProbeControl& probe = ProbeModule::getLatestInstance();
    const Document original = fixture.processor.getDocument();
    const HostListener countsBefore = fixture.hostListener;
    fixture.dropSource(getLaneSource(1), "plug-in page");
    CHECK(probe.hasView());
    fixture.advanceTicks(40);
    CHECK(fixture.getSession().slot.getPendingSource() == getLaneSource(1));
    CHECK(fixture.processor.getDocument() == original);
    CHECK(fixture.hostListener.valueChanges == countsBefore.valueChanges);
    CHECK(fixture.hostListener.nonParameterChanges == countsBefore.nonParameterChanges);

    probe.turnKnob(probeParam::level, 0.625);
    fixture.advanceTicks(1);
    CHECK(getSlotContent(fixture.processor.getDocument()).mappings[2].name == "Level");
    CHECK(fixture.processor.getPatch().routes[1] == Route{getLaneSource(1), getMappedParam(2)});
    CHECK(fixture.processor.getValue(getMappedParam(2)) == 0.625F);
    probe.turnKnob(probeParam::level, 0.375);
    fixture.advanceTicks(20);
    CHECK(fixture.processor.getValue(getMappedParam(2)) == 0.375F);
    CHECK(probe.getValue(probeParam::level) != 0.375);
    CHECK(fixture.hostListener.gestureBegins == fixture.hostListener.gestureEnds);

    fixture.getSession().undo();
    CHECK(fixture.processor.getPatch() == original.patch);
    fixture.reopenEditor();
    CHECK_FALSE(probe.hasView());
    fixture.getSession().slot.openEditor();
    fixture.getSession().documentEditor.editSlot(removePlugin);
    fixture.advanceTicks(2);
    CHECK(ProbeModule::getInstanceCount() == 0);
}

} // namespace octadrift::test
