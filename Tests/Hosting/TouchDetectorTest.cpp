#include "Hosting/TouchDetector.h"
#include "Support/Catch.h"

namespace octadrift::test {

TEST_CASE("TouchDetector ignores late and rounded echoes, and holds a parameter during an edit") {
    TouchDetector detector;
    for (const float value : {0.301F, 0.322F, 0.343F})
        CHECK(detector.recordSend(value));
    CHECK_FALSE(detector.recordSend(0.343F));
    for (const float echo : {0.3F, 0.32F, 0.34F})
        CHECK_FALSE(detector.recordReport(echo, true));

    CHECK_FALSE(detector.recordReport(0.9F, /*mayBeEdit=*/false));
    CHECK(detector.recordReport(0.6F, true));
    CHECK_FALSE(detector.recordSend(0.35F));
    CHECK(detector.recordReport(0.33F, true)); // The same drag, back through the recent range.
    for (int tick = 0; tick < 10; ++tick)
        detector.advanceTime();
    CHECK(detector.recordReport(0.331F, true));
    detector.release();
    CHECK_FALSE(detector.recordSend(0.331F));
    CHECK(detector.recordSend(0.35F));
}

} // namespace octadrift::test
