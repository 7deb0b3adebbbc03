#include "Model/Json.h"
#include "Presets/PresetFile.h"
#include "Support/Programs.h"
#include "Support/SlotFixture.h"

namespace octadrift::test {

TEST_CASE("The command line lists, maps, renders and saves a hosted plug-in", "[slow]") {
    const TempDirectory directory;
    const Json plugins = Json::parse(runShellChecked(directory, "octadrift plugins --json"));
    const Json expected{{"format", "VST3"},
                        {"id", ProbeModule::getReference().id},
                        {"name", "Slot Probe"},
                        {"vendor", "Test Vendor"},
                        {"kind", "effect"}};
    CHECK(std::count(plugins.begin(), plugins.end(), expected) == 1);
    const Json parameters =
        Json::parse(runShellChecked(directory, "octadrift params --json --plugin ' slot PROBE'"));
    CHECK(parameters.size() == probeParam::count - 1);
    CHECK(parameters[0] == Json{{"id", "0"}, {"name", "Level"}, {"default", 1}, {"text", "1000 units"}});

    // The probe outputs its Signal, which must not depend on the latency or the block size.
    const std::string slotOptions =
        " --fx --plugin " + ProbeModule::getReference().id +
        " --map 1=signal 2=3 3=Level --set plugin_param1=0.5 --route lane1:plugin_param1:0.25 ";
    runShellChecked(directory, "octadrift render -o direct.wav --seconds 1" + slotOptions +
                                   "&& octadrift save -o late.octadrift --set plugin_param2=0.7" +
                                   slotOptions +
                                   "&& octadrift render --preset late.octadrift --seconds 1 --block 37 "
                                   "--seeds 0:3 -o 'late{seed}.wav'");
    const Samples direct = readAudio(directory / "direct.wav").channels[0];
    CHECK(computeStdDev(direct) > 0.001);
    CHECK(readAudio(directory / "late0.wav").channels[0] == direct);
    CHECK(readAudio(directory / "late3.wav").channels[0] != direct);
    CHECK(readPreset(directory / "late.octadrift").patch.values[getMappedParam(2)] == 1.0F);

    runShellChecked(directory, "octadrift render --plugin 'Slot Probe Synth' --map 1=Latency --set "
                               "plugin_param1=1 --note 60 --hold 0.5 -o note.wav");
    const Samples note = readAudio(directory / "note.wav").channels[0];
    CHECK(slice(note, 0, 24000) == Samples(24000, 0.125F));
    CHECK(note.size() < 25000);

    for (const auto& [options, message] :
         {std::pair("--plugin 'Slot Prob'", "did you mean 'Slot Probe'"),
          {"--plugin 'Slot Probe' --map 1=Lvel", "did you mean 'Level'"},
          {"--plugin 'Slot Probe' --map 1=Meter", "no hosted parameter has the ID or name"},
          {"--plugin 'Slot Probe' --map 17=Level", "the number in --map"},
          {"--plugin 'Slot Probe' --map 1=Level 2=Level", "already mapped"},
          {"--map 1=Level", "--map needs --plugin"},
          {"--order reverb filter", "no module 'filter'"}}) {
        const ShellResult result =
            runShell(directory, std::string("octadrift render --fx -o bad.wav ") + options);
        CHECK(result.exitCode == 1);
        CHECK_THAT(result.output, contains(message));
    }
    CHECK_FALSE((directory / "bad.wav").exists());
}

TEST_CASE("A render stops with an error for a missing plug-in or parameter, and save keeps them") {
    const TempDirectory directory;
    const Document absent = makeHostingDocument(Product::fx, {"VST3", "0badf00d", "Absent"}, {"cutoff"});
    writePreset(absent, directory / "absent.octadrift");
    writePreset(makeProbeDocument({999}), directory / "stale.octadrift");
    CHECK_THAT(runShell(directory, "octadrift render --preset absent.octadrift -o out.wav").output,
               contains("'Absent' is not installed"));
    CHECK_THAT(runShell(directory, "octadrift render --preset stale.octadrift -o out.wav").output,
               contains("parameter '999'"));
    CHECK_FALSE((directory / "out.wav").exists());
    runShellChecked(directory, "octadrift save --preset absent.octadrift --order reverb -o copy.octadrift");
    const Document copy = readPreset(directory / "copy.octadrift");
    CHECK(getSlotContent(copy).mappings == getSlotContent(absent).mappings);
    CHECK(copy.patch.order[0] == Section::reverb);
}

} // namespace octadrift::test
