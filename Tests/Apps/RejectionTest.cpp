#include "Support/Catch.h"
#include "Support/Programs.h"

namespace octadrift::test {

TEST_CASE(
    "An invalid command prints one line that names the cause and writes no file, under a memory limit") {
    const TempDirectory directory;
    runShellChecked(
        directory,
        "for f in huge.mid huge.octadrift; do dd of=$f bs=1048576 seek=4096 count=0 2>&1; done; echo "
        "junk | tee junk.wav junk.mp3 junk.mid > "
        "junk.octadrift; mkdir directory.wav; "
        "sox -n -c 17 wide.wav synth 0.1 sine 100; sox -n -c 9 nine.wav synth 0.1 sine 100; sox -n -r "
        "44100 ok.wav synth 0.1 sine 100; sox -n -r "
        "4000 slow.wav synth 0.1 sine 100; "
        "head -c 100000 /dev/zero | tr '\\0' '[' > deep.octadrift; "
        "printf 'MThd\\0\\0\\0\\6\\0\\0\\0\\1\\0\\1MTrk\\0\\0\\0\\12\\0\\220<d\\377\\377\\377\\177<\\0' "
        "> long.mid");
    const std::vector<std::string> initialNames = directory.listFileNames();
    const std::vector<std::pair<std::string, std::string>> invalidCommands{
        {"render -o o.wav --midi gone.mid", "no such file"},
        {"render -o o.wav --input gone.wav", "no such file"},
        {"render -o o.wav --preset gone.octadrift", "no such file"},
        {"render -o o.wav --preset 'slow tyde'", "Slow Tide"},
        {"render -o o.wav --set osc1_octavs=3", "osc1_octaves"},
        {"render -o o.wav --set osc1_octaves=13", "1 to 12"},
        {"render -o o.wav --set 'a\nb=1'", "unknown parameter"},
        {"render -o o.wav --set level", "KEY=VALUE"},
        {"render -o o.wav --pin lane1:4", "BEAT"},
        {"render -o o.wav --pin lane9:4:1", "lane"},
        {"render -o o.wav --pin lane1:4:2", "-1 to 1"},
        {"render -o o.wav --pin lane1:4:1:0", "low"},
        {"render -o o.wav --pin lane1:-1:0", "99999"},
        {"render -o o.wav --pin $(seq -f lane1:%g:0 257)", "256"},
        {"render -o o.wav --input ok.wav --sidechain gone.wav", "no such file"},
        {"render -o o.wav --input ok.wav --sidechain junk.wav", "junk.wav"},
        {"render -o o.wav --sidechain ok.wav", "never resampled"},
        {"render -o o.wav --scl junk.wav", "line 1"},
        {"render -o o.wav --kbm gone.kbm", "no such file"},
        {"render -o o.wav --scl huge.mid", "1 MB"},
        {"notes -o o.wav", ".mid"},
        {"notes -o o.mid --set notes=keys", "--note"},
        {"find --point 1", "BEAT:VALUE"},
        {"find --point 1:x", "-1 to 1"},
        {"find --point 1:1.5", "-1 to 1"},
        {"find --point $(seq -f %g:0 4097)", "4096"},
        {"render -o o.wav --route lane9:level:1", "no source"},
        {"render -o o.wav --route lane1:lane1_morph:1", "cycle"},
        {"render -o o.wav --route lane1:level:2", "-1 to 1"},
        {"render -o o.wav --fx --ramp wobble=off:on", "automated"},
        {"render -o o.wav --ramp tempo=60:240", "MIDI file"},
        {"render -o o.wav --sample-rate 384001", "8000 to 384000"},
        {"render -o o.wav --block 0", "1 to 65536"},
        {"render -o o.wav --seconds 86401", "86400"},
        {"render -o o.wav --seconds 0", "more than 0"},
        {"render -o o.wav --start 4e7", "range"},
        {"render -o o.wav --sample-rate 7999", "8000 to 384000"},
        {"render -o o.wav --block 65537", "1 to 65536"},
        {"render -o o.wav --note 128", "0 to 127"},
        {"render -o o.wav --bits 20", "16, 24 or 32"},
        {"render -o o.flac --bits 32", "16 or 24"},
        {"render -o o.mp3", ".wav, .flac, .aiff or .ogg"},
        {"render -o gone/o.wav", "'gone' does not exist"},
        {"render -o directory.wav", "is a directory"},
        {"render -o o.aiff --seconds 20000", "2 GB"},
        {"render -o o.wav --seeds 1:3", "{seed}"},
        {"render -o o.wav --seeds 5:3", "--seeds"},
        {"render -o o.wav --midi huge.mid", "16 MB"},
        {"render -o o.wav --midi junk.mid", "not a MIDI file"},
        {"render -o o.wav --midi long.mid", "24 hours"},
        {"render -o o.wav --preset huge.octadrift", "64 MB"},
        {"render -o o.wav --preset deep.octadrift", "32"},
        {"render -o o.wav --preset junk.octadrift", "JSON"},
        {"render -o o.wav --input junk.wav", "corrupt"},
        {"render -o o.wav --input junk.mp3", "corrupt"},
        {"render -o o.wav --input wide.wav", "17 channels"},
        {"render -o o.flac --input nine.wav", "8 channels"},
        {"render -o o.wav --input - --sidechain -", "standard input"},
        {"render -o o.wav --seconds 1 --bars 1", "--bars"},
        {"render -o o.wav --input gone.wav --loop --tail", "--loop and --tail"},
        {"render -o o.wav --tail", "--tail needs the effect"},
        {"render -o o.wav --tail --midi gone.mid", "when --hold or --midi sets the length"},
        {"render -o o.wav --channel 1", "--channel needs --midi"},
        {"notes -o o.mid --midi long.mid --channel 17", "1 to 16"},
        {"render -o o.wav --fx --hold 1", "--tail"},
        {"render -o o.wav --hold 2 --seconds 1", "longer"},
        {"render -o o.wav --hold 1 --midi gone.mid", "--note"},
        {"render -o o.wav --vary 0.5", "--seeds"},
        {"render -o 'o{seed:0}.wav' --seeds 1:2", "digits"},
        {"render -o o.wav --dither --input gone.wav", "--bits 16"},
        {"render -o o.ogg --bits 16", "Ogg"},
        {"render -o o.wav --loudness 3", "-60 to 0"},
        {"render -o o.wav --fx --loudness -20", "silent"},
        {"render -o o.wav --note H4", "--note"},
        {"render -o o.wav --ramp pan=0:1@2:1", "end after"},
        {"render -o o.wav --ramp pan=0:1@0:2 pan=1:0@1:3", "two ramps"},
        {"save -o 'o{seed}.octadrift' --seeds 1:2 --name A", "--name"},
        {"render -o o.wav --input slow.wav", "8000"},
        {"render -o o.wav --input ok.wav --preset Wind", "effect preset"},
        {"render -o ./ok.wav --input ok.wav", "also an input"},
        {"render -o o.wav --fx --note 60", "instrument"},
        {"render", "required"},
        {"render -o o.wav --loud", "--loud"},
        {"rendr", "rendr"},
        {"", "name a command"},
        {"curve -o o.txt", ".csv"},
        {"curve -o o.csv --lane 9", "1 to 8"},
        {"wavetable -o o.wav --frames 257", "1 to 256"},
        {"save -o o.json", ".octadrift"},
        {"picture -o o.png --select bed", "osc1"},
        {"picture -o o.png --scale 9", "0.75 to 2"}};
    for (const auto& [arguments, expectedMessage] : invalidCommands) {
        const ShellResult result =
            runShell(directory, memoryLimitPrefix + ("octadrift " + arguments + " > /dev/null"));
        INFO(arguments << "\n" << result.output);
        CHECK((result.exitCode == 1 || result.exitCode == 2));
        CHECK(std::count(result.output.begin(), result.output.end(), '\n') == 1);
        CHECK_THAT(result.output, contains(expectedMessage));
        CHECK(directory.listFileNames() == initialNames);
    }
}

TEST_CASE("An integer render that would clip is rejected, and the advised output gain is accepted") {
    const TempDirectory directory;
    const std::string command =
        std::string("octadrift render -o o.flac --seconds 1 --set ") +
        GENERATE("filter_type=lowpass filter_cutoff=262 filter_resonance=1 osc1_body=1",
                 "bed_level=0 mix=0.8 level=12 --fx --set") +
        " output=";
    const juce::String message = runShell(directory, command + "24").output;
    CHECK(message.contains("dBFS"));
    CHECK(directory.listFileNames().empty());
    runShellChecked(directory, command + message.fromFirstOccurrenceOf("output to ", false, false)
                                             .upToFirstOccurrenceOf(" ", false, false)
                                             .toStdString());
    CHECK(measurePeak(readAudio(directory / "o.flac").channels[0] +
                      readAudio(directory / "o.flac").channels[1]) > 0.97);
}

TEST_CASE("A truncated audio file is rejected") {
    const TempDirectory directory;
    const std::string type = GENERATE("wav", "aiff", "flac", "ogg", "mp3");
    runShellChecked(directory, "sox -R -n -r 44100 -b 16 s.wav synth 4 noise gain -9 && " +
                                   getEncodeCommand("s.wav", "a." + type) + " && head -c $(($(wc -c < a." +
                                   type + ") / 2)) a." + type + " > half." + type);
    const ShellResult result = runShell(directory, "octadrift render -o o.wav --input half." + type);
    CHECK(result.exitCode == 1);
    CHECK_THAT(result.output, contains("truncated") || contains("corrupt after"));
}

} // namespace octadrift::test
