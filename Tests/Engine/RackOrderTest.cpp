#include "Support/Analysis.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/TestHost.h"

namespace octadrift::test {

namespace {

Patch makeOrderedPatch(const std::string& edits, const std::vector<std::string>& order) {
    Patch patch = makeEffectPatch(edits);
    applyRackOrder(patch.order, order, patch.product);
    return patch;
}

} // namespace

TEST_CASE("The rack runs its modules in the patch's order") {
    // A delay before the drive equals one instance with the delay that feeds another with the drive.
    const std::string drive = " drive=fold drive_gain=24 ", delay = " delay=stereo delay_time=0.05 ";
    TestHost delayHost(makeEffectPatch(delay)), driveHost(makeEffectPatch(drive));
    delayHost.input = [](int /*channel*/, double seconds) { return makeSineInput(220, 0.3)(0, seconds); };
    const RenderResult delayed = delayHost.renderSeconds(0.5);
    driveHost.input = [&delayed](int channel, double seconds) {
        return (channel == 0 ? delayed.left : delayed.right)
            .at(static_cast<std::size_t>(std::lround(seconds * 48000.0)));
    };
    const Samples expected = driveHost.renderSeconds(0.5).left;

    const auto measureResidualDb = [&](const std::vector<std::string>& order) {
        TestHost host(makeOrderedPatch(drive + delay, order));
        host.input = delayHost.input;
        return measureRmsDb(subtractSamples(host.renderSeconds(0.5).left, expected)) - measureRmsDb(expected);
    };
    CHECK(measureResidualDb({"delay", "drive"}) < -100.0);
    CHECK(measureResidualDb({"drive", "delay"}) > -20.0);
}

TEST_CASE("Moving any module past any other does not click, and ends at the new order's sound") {
    const std::string edits = "drive=tape drive_gain=6 phaser=on chorus=on delay=stereo delay_time=0.03 "
                              "delay_feedback=0.2 reverb=on reverb_decay=0.2";
    const std::string module = GENERATE("drive", "phaser", "chorus", "delay", "reverb");
    const int index = GENERATE(1, 3, 5);
    INFO(module << " to index " << index);
    Patch moved = makeEffectPatch(edits);
    moveModule(moved.order, requireSection(module), index);
    TestHost host(makeEffectPatch(edits)), reference(moved);
    host.input = reference.input = makeSineInput(220, 0.1);
    host.renderSeconds(0.3);
    const Samples beforeChange = host.renderSeconds(0.2).left;
    host.setPatch(moved);
    const Samples duringChange = host.renderSeconds(0.8).left;
    const Samples afterChange = host.renderSeconds(0.2).left;
    CHECK(measureClickRatio(beforeChange, duringChange, afterChange) < 2.5);
    reference.renderSeconds(1.3);
    CHECK(measureRmsDb(subtractSamples(afterChange, reference.renderSeconds(0.2).left)) < -100.0);
}

} // namespace octadrift::test
