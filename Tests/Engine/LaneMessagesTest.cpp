#include "Support/TestHost.h"

#include <set>

namespace octadrift::test {

TEST_CASE("A lane sends bend or pressure without a CC number, and returns it to rest when the host stops") {
    const bool isBend = GENERATE(true, false);
    TestHost host(makeEffectPatch(std::string("lane1_cv=on lane1_cc_channel=5 lane1_message=") +
                                  (isBend ? "bend" : "pressure")));
    const auto getValue = [isBend](const MidiMessage& message) {
        return isBend ? message.data1 + 128 * message.data2 : message.data1;
    };
    const RenderResult result = host.renderSeconds(4.0);
    CHECK(result.ccMessages.empty());
    CHECK(result.expressionMessages.size() > 100);
    for (const auto& [sample, message] : result.expressionMessages) {
        REQUIRE(message.status == (isBend ? 0xE4 : 0xD4));
        REQUIRE_THAT(getValue(message),
                     within(0.5 * (result.cv[0][sample] + 1.0) * (isBend ? 16383 : 127), 0.51));
    }
    host.isPlaying = false;
    const std::vector<TimedMidi> messages = host.renderSeconds(1.0).expressionMessages;
    REQUIRE(messages.size() == 1);
    CHECK(getValue(messages[0].message) == (isBend ? 8192 : 0));
}

TEST_CASE("Send alone sends one lane for four seconds, also while the host is stopped") {
    TestHost host(makeEffectPatch("lane1_cc=1 lane1_mode=free lane7_cc=74"));
    host.isPlaying = GENERATE(false, true);
    const auto listControllers = [&host](double seconds) {
        std::set<int> controllers;
        for (const CcMessage& message : host.renderSeconds(seconds).ccMessages)
            controllers.insert(message.controller);
        return controllers;
    };
    const std::set<int> usualControllers = host.isPlaying ? std::set{1, 74} : std::set{1};
    CHECK(listControllers(1.0) == usualControllers);
    host.sendLaneAlone(6);
    CHECK(listControllers(3.9) == std::set{74});
    CHECK(host.getSnapshot().sendingLanes == LaneSet(1 << 6));
    host.renderSeconds(0.2);
    CHECK(listControllers(1.0) == usualControllers);
}

TEST_CASE("Eight lanes share 500 messages a second evenly") {
    std::string edits;
    for (int lane = 1; lane <= laneCount; ++lane)
        edits += " lane" + std::to_string(lane) + "_rate=50 lane" + std::to_string(lane) +
                 "_cc=" + std::to_string(lane);
    const std::vector<CcMessage> messages = TestHost(makeEffectPatch(edits)).renderSeconds(2.0).ccMessages;
    CHECK(messages.size() <= 1000);
    for (int lane = 1; lane <= laneCount; ++lane)
        CHECK(std::ranges::count(messages, lane, &CcMessage::controller) > 115);
}

} // namespace octadrift::test
