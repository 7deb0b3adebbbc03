#include "Linux/StandaloneWindow.h"
#include "Model/SectionEdits.h"
#include "Support/Patches.h"

namespace octadrift::test {
namespace {

bool waitForSavedPatch(const Patch& patch) {
    return waitUntil([&] { return StandaloneWindow::readState().patch == patch; });
}

} // namespace

TEST_CASE("In the real window, A and B hold two patches, Vary edits one, and both persist across a restart",
          "[slow]") {
    StandaloneWindow window;
    const Patch initialPatch = window.referenceProcessor.getPatch();
    window.click("B");
    window.click("Vary");
    REQUIRE(waitUntil([&] { return StandaloneWindow::readState().patch != initialPatch; }));
    const Patch variedPatch = StandaloneWindow::readState().patch;
    window.click("Undo");
    CHECK(waitForSavedPatch(initialPatch));
    window.click("Redo");
    CHECK(waitForSavedPatch(variedPatch));
    window.click("A");
    REQUIRE(waitForSavedPatch(initialPatch));
    CHECK_FALSE(StandaloneWindow::readState().workspace.isEdited);

    window.launch();
    window.click("B");
    CHECK(waitForSavedPatch(variedPatch));
    CHECK(StandaloneWindow::readState().workspace.isEdited);
    window.click("Copy between A and B");
    window.sendInput("key Down Return");
    window.click("A");
    REQUIRE(waitUntil([&] { return !StandaloneWindow::readState().workspace.versions.isBActive; }));
    CHECK(StandaloneWindow::readState().patch == variedPatch);
    window.sendInput("key ctrl+z ctrl+z");
    window.click("A");
    CHECK(waitForSavedPatch(initialPatch));
}

TEST_CASE("In the real window, a lane is copied, pasted and swapped, and other text changes nothing",
          "[slow]") {
    StandaloneWindow window;
    const Patch initialPatch = window.referenceProcessor.getPatch();
    Patch pasted = initialPatch;
    pasteSection(pasted, toSection(getLaneGenerator(3)), copySection(initialPatch, Section::lane1));
    REQUIRE(pasted != initialPatch);
    window.click("lane1");
    window.sendInput("key ctrl+c");
    window.click("lane4");
    window.sendInput("key ctrl+v");
    CHECK(waitForSavedPatch(pasted));
    window.sendInput("key ctrl+z");
    CHECK(waitForSavedPatch(initialPatch));

    // The error appears above the tab, over the header.
    const std::size_t headerHash = window.hashIdlePixels("Zoom");
    window.setClipboardText("a shopping list");
    window.sendInput("key ctrl+v");
    CHECK(window.waitForPixelChange("Zoom", headerHash));

    // Simulates a section copied from an instance of the effect.
    const std::string reverbText = copySection(makeEffectPatch("reverb=on reverb_decay=9"), Section::reverb);
    window.setClipboardText(reverbText);
    // The reverb has no tab until it is added. It is the last item of the menu.
    window.click("Add a module");
    window.sendInput("key Up key Return");
    REQUIRE(waitForSavedValue(Param::reverb, 1.0F));
    window.referenceEditor.getContent().showByName("reverb");
    window.selectContextMenuItem(window.formatMoveTo("reverb page"), 2);
    REQUIRE(waitForSavedValue(Param::reverbDecay, 9.0F));
    // This save also follows the invalid paste, so it would contain any change from that paste.
    Patch expected = initialPatch;
    pasteSection(expected, Section::reverb, reverbText);
    CHECK(StandaloneWindow::readState().patch == expected);
    window.selectContextMenuItem(window.formatMoveTo("osc1"), 3);
    const Param seed = getNoiseParam(Generator::osc1, NoiseKey::seed);
    CHECK(waitForSavedValue(getNoiseParam(Generator::osc2, NoiseKey::seed), initialPatch.values[seed]));
    const Patch finalPatch = StandaloneWindow::readState().patch;
    window.launch();
    window.click("B");
    REQUIRE(waitUntil([] { return StandaloneWindow::readState().workspace.versions.isBActive; }));
    CHECK(StandaloneWindow::readState().patch == finalPatch);
}

TEST_CASE("In the real window, a ring sets an amount, a route is muted, and a macro is named and routed",
          "[slow]") {
    StandaloneWindow window;
    const Patch initialPatch = window.referenceProcessor.getPatch();
    const auto slot =
        static_cast<int>(std::ranges::find(initialPatch.routes, Param::filterCutoff, &Route::target) -
                         initialPatch.routes.begin());
    window.referenceEditor.getSession().refresh();
    const auto& knob = findComponent<Knob>(window.referenceEditor, "filter_cutoff");
    const juce::Point<float> ring =
        knob.getRingPoint(0.5F) / juce::Point(knob.getWidth(), knob.getHeight()).toFloat();
    window.drag(window.formatMoveTo("filter_cutoff", ring),
                window.formatMoveTo("filter_cutoff", ring.translated(0.0F, -0.5F)));
    // The app may also have saved in the middle of the drag.
    REQUIRE(waitUntil([&] {
        return std::abs(StandaloneWindow::readState().patch.getRouteAmount(slot) -
                        initialPatch.getRouteAmount(slot) - 0.2F) < 0.02F;
    }));
    CHECK(StandaloneWindow::readState().patch.values[Param::filterCutoff] ==
          initialPatch.values[Param::filterCutoff]);
    window.click("Route 2 enabled");
    CHECK(waitUntil([] { return StandaloneWindow::readState().patch.mutedRoutes == 2; }));
    window.click("Macro 3 name");
    window.sendInput("key A i r space 2 Return");
    CHECK(waitUntil([] { return StandaloneWindow::readState().info.macroNames[2] == "Air 2"; }));
    window.drag(window.formatMoveTo("Macro 3 name"), window.formatMoveTo("filter_resonance"));
    REQUIRE(waitUntil([] {
        return StandaloneWindow::readState().patch.routes[4] == Route{Source::macro3, Param::filterResonance};
    }));
    const Document edited = StandaloneWindow::readState();
    window.sendInput("key ctrl+z ctrl+z ctrl+z ctrl+z");
    CHECK(waitForSavedPatch(initialPatch));
    CHECK(StandaloneWindow::readState().info == window.referenceProcessor.getDocument().info);
    window.sendInput("key ctrl+y ctrl+y ctrl+y ctrl+y");
    REQUIRE(waitForSavedPatch(edited.patch));

    window.launch();
    window.click("Route 2 enabled");
    CHECK(waitUntil([] { return StandaloneWindow::readState().patch.mutedRoutes.none(); }));
    CHECK(StandaloneWindow::readState().info == edited.info);
}

TEST_CASE("In the real window, favouriting, renaming, deleting and restoring a preset do not load it",
          "[slow]") {
    StandaloneWindow window;
    PresetLibrary library(Product::instrument);
    library.save({makeInstrumentPatch("pan=0.5"), {"Zither", "keys", {}, {}}, {}});
    const auto isFavourite = [&library](const char* name) {
        library.scan();
        library.favourites.reload();
        return library.findPreset(name) != nullptr && library.favourites.contains(name);
    };
    const auto searchPresets = [&window](const std::string& text) {
        window.referenceEditor.getContent().closeDialog();
        window.click("Presets");
        window.sendInput("type " + text);
        window.referenceEditor.getContent().showByName("presets");
        return window.formatMoveTo("presets", {0.1F, 0.03F});
    };
    searchPresets("zither");
    window.sendInput(window.formatMoveTo("presets", {0.015F, 0.03F}) + " click 1");
    CHECK(waitUntil([&] { return isFavourite("Zither"); }));

    window.launch();
    window.selectContextMenuItem(searchPresets("zither"), 2);
    window.sendInput("key Z i t h e r s Return");
    CHECK(waitUntil([&] { return isFavourite("Zithers") && !isFavourite("Zither"); }));

    window.launch();
    window.selectContextMenuItem(searchPresets("zither"), 3);
    CHECK(waitUntil([&] { return !isFavourite("Zithers"); }));
    CHECK(readPreset(juce::File("~/.local/share/Trash/files/Zithers.octadrift")).patch ==
          makeInstrumentPatch("pan=0.5"));
    window.sendInput(window.formatMoveTo("Init", {-0.8F, 0.5F}) + " click 1");
    CHECK(waitUntil([&] { return isFavourite("Zithers"); }));
    // Selecting B forces a save that follows every step above.
    window.click("B");
    REQUIRE(waitUntil([] { return StandaloneWindow::readState().workspace.versions.isBActive; }));
    CHECK(StandaloneWindow::readState().info.name == "Slow Tide");

    window.sendInput(window.formatMoveTo("presets", {0.1F, 0.03F}) + " click 1");
    CHECK(waitForSavedValue(Param::pan, 0.5F));
    CHECK(StandaloneWindow::readState().info.category == "Keys");
}

} // namespace octadrift::test
