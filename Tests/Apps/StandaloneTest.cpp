#include "Apps/Standalone/StandaloneHost.h"
#include "Platform/Files.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/ProcessorHelpers.h"

namespace octadrift::test {

TEST_CASE("The standalone effect starts with its input muted") {
    StandaloneProcessor plugin(Product::fx);
    plugin.setPatch(makeEffectPatch());
    CHECK(measurePeak(processBlocks(plugin, 2, {}, 0.5F)) == 0.0);
    plugin.isInputMuted = false;
    CHECK(measurePeak(processBlocks(plugin, 2, {}, 0.5F)) == 0.5);
}

TEST_CASE("The standalone app sends CC without a transport, and Rewind seeks to the loop start") {
    StandaloneProcessor plugin(Product::fx);
    plugin.setPatch(makeEffectPatch("lane2_cc=7 lane2_loop=8 lane2_loop_start=2400 lane3_loop_start=9000"));
    plugin.getEditorLink().setEditorVisible(true);
    plugin.rewind();
    juce::AudioBuffer<float> audio(2, 24000);
    juce::MidiBuffer midi;
    plugin.processBlock(audio, midi);
    CHECK(midi.getNumEvents() > 5);
    CHECK_THAT(plugin.getEditorLink().consumeSnapshot()->song.beats, within(2401.0, 1e-9));
}

TEST_CASE("The standalone app reports a missing audio device, and saves only user-selected devices") {
    const juce::File deviceFile = getUserDirectory().getChildFile("Standalone/fx.xml");
    deviceFile.create();
    deviceFile.replaceWithText(R"(<DEVICESETUP deviceType="ALSA" audioOutputDeviceName="Unplugged"/>)");
    const juce::String originalXml = deviceFile.loadFileAsString();
    {
        StandaloneHost host(Product::fx);
        CHECK(host.getErrorMessage().contains("No audio device") != host.hasAudioDevice());
        host.beginDeviceSelection().closeAudioDevice();
        CHECK(host.getErrorMessage().contains("No audio device"));
    }
    CHECK(deviceFile.loadFileAsString() == originalXml);
    getUserDirectory().deleteRecursively();
}

} // namespace octadrift::test
