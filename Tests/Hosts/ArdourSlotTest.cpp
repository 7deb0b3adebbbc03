#include "Hosts/Ardour.h"
#include "Presets/PresetFile.h"
#include "Support/SlotFixture.h"

namespace octadrift::test {

TEST_CASE(
    "In Ardour, a hosted effect with latency saves, reopens and bounces in time, and survives being missing",
    "[slow]") {
    ArdourTrack track(Product::fx, GENERATE("VST3", "LV2"), {});
    track.saveWithDocument(makeProbeDocument({probeParam::level, probeParam::latency},
                                             "plugin_param1=0.6 plugin_param2=0.5 lane1:plugin_param1:0.3 "
                                             "lane1_rate=2 mix=0.8 lane2:output:0.05"));
    const Document saved = track.reopenAndSave();
    CHECK(getSlotContent(saved).state.getText()->size() > 100);

    setEnvironmentVariable("VST3_PATH", "");
    const Document savedWithoutPlugin = track.reopenAndSave();
    setEnvironmentVariable("VST3_PATH", getBuildFile("Tests/Probe/working").getFullPathName());
    CHECK(serialisePreset(savedWithoutPlugin) == serialisePreset(saved));
    CHECK(track.measureNullDepthDb(track.bounce()) < -80.0);
}

TEST_CASE("In Ardour, a hosted LV2 synthesiser saves, reopens and bounces from the first sample", "[slow]") {
    ArdourTrack track(Product::instrument, GENERATE("VST3", "LV2"), {});
    track.saveWithDocument(makeHostingDocument(
        Product::instrument, {"LV2", "http://drobilla.net/plugins/mda/Piano", "MDA Piano"},
        {"muffling_filter"}, "plugin_param1=0.5 lane1:plugin_param1:0.4 notes=scale notes_density=1"));
    const Samples bounced = track.bounce();
    CHECK(measurePeak(slice(bounced, 0, 200)) > 1e-3);
    CHECK(track.measureNullDepthDb(bounced) < -80.0);
}

} // namespace octadrift::test
