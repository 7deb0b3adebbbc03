#include "Support/EditorFixture.h"
#include "Support/MessageLoop.h"
#include "Support/Patches.h"

namespace octadrift::test {

TEST_CASE("Queued X11 input", "[.]") {
    ignoreXErrors();
    EditorFixture fixture(makeInstrumentPatch());
    fixture.getSession().selection.selectGenerator(Generator::osc1);
    fixture.editor->addToDesktop(0);
    fixture.editor->setVisible(true);
    const Param seed = getNoiseParam(Generator::osc1, NoiseKey::seed);
    const float initialSeed = fixture.processor.getValue(seed);
    const juce::Point<int> position =
        findComponent(*fixture.editor, "osc1_seed").getScreenBounds().getCentre();

    // The first steps let the window finish painting, so that the server has no more events to send.
    std::vector<std::function<void()>> steps(10, [] {});
    steps.emplace_back([&] {
        runShellChecked(TempDirectory(), "xdotool mousemove " + std::to_string(position.x) + " " +
                                             std::to_string(position.y) + " click 4");
        // A round trip to the server, which moves the wheel event from the socket to Xlib's queue.
        juce::ComponentPeer::getCurrentModifiersRealtime();
        REQUIRE(fixture.processor.getValue(seed) == initialSeed);
    });
    // Each step is one more pass of the message loop's timers, however slow the machine is.
    steps.resize(steps.size() + 10, [] {});
    runSteps(steps);
    CHECK(fixture.processor.getValue(seed) == initialSeed + 1.0F);
}

TEST_CASE("The editor handles input that Xlib has already queued, with no further event", "[slow]") {
    runWithDisplay("Queued X11 input");
}

} // namespace octadrift::test
