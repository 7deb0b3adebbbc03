#include "Linux/StandaloneWindow.h"

namespace octadrift::test {

TEST_CASE("In the real window, a patch is built with the keyboard alone", "[slow]") {
    StandaloneWindow window;
    // The reference editor supplies the focus order, so it gets every edit that changes the layout.
    EditorSession& reference = window.referenceEditor.getSession();
    const juce::Component* focusedComponent = &reference.root;
    // A menu that opened under the pointer would start from the item there.
    window.sendInput(window.formatMoveTo("Panic") + " key Tab");
    const auto moveFocusTo = [&](const char* name) {
        reference.refresh();
        const std::vector<juce::Component*> order =
            juce::KeyboardFocusTraverser().getAllComponents(&window.referenceEditor);
        const juce::Component* target = &findComponent(window.referenceEditor, name);
        const auto stepCount = std::ranges::find(order, target) - std::ranges::find(order, focusedComponent);
        window.sendInput("key --repeat " + std::to_string(std::abs(stepCount)) +
                         (stepCount > 0 ? " Tab" : " shift+Tab"));
        focusedComponent = target;
    };
    const auto waitForPatch = [](const auto& isExpected) {
        return waitUntil([&] { return isExpected(StandaloneWindow::readState().patch); });
    };

    moveFocusTo("Presets");
    window.sendInput("key Return");
    window.sendInput("type velvet");
    window.sendInput("key Return");
    REQUIRE(waitUntil([] { return StandaloneWindow::readState().info.name == "Velvet"; }));
    window.sendInput("key Return");
    reference.documentEditor.loadPreset(findFactoryPreset("Velvet").value_or(Document()));
    focusedComponent = &window.referenceEditor.getContent();

    moveFocusTo("Starting wave");
    window.sendInput("key Return");
    window.sendInput("key --repeat 3 Down key Return");
    CHECK(waitForSavedValue(getNoiseParam(Generator::osc1, NoiseKey::seed), 100.0F));

    moveFocusTo("filter_resonance");
    window.sendInput("key 4 0 Return");
    CHECK(waitForSavedValue(Param::filterResonance, 0.4F));
    window.sendInput("key shift+F10");
    window.sendInput("key Down Right");
    window.sendInput("key Return");
    CHECK(waitForPatch([](const Patch& patch) {
        return std::ranges::count(patch.routes, Route{Source::lane1, Param::filterResonance}) == 1;
    }));

    reference.documentEditor.addRoute({Source::lane1, Param::filterResonance});
    moveFocusTo("lane1");
    window.sendInput("key Return");
    reference.selection.selectGenerator(Generator::lane1);
    moveFocusTo("lane view");
    window.sendInput("key Insert");
    CHECK(waitForPatch([](const Patch& patch) { return patch.pins[0].size() == 1; }));

    moveFocusTo("Add a module");
    window.sendInput("key Return");
    window.sendInput("key Down key Return");
    CHECK(waitForSavedValue(Param::resonator, 1.0F));
}

} // namespace octadrift::test
