#include "Presets/PresetFile.h"
#include "Support/Catch.h"
#include "Support/MidiBytes.h"
#include "Support/Programs.h"
#include "Support/TestHost.h"

namespace octadrift::test {
namespace {

DecodedAudio renderRecording(const TempDirectory& directory, const std::string& arguments,
                             const std::string& name = "out.wav") {
    runShellChecked(directory, "octadrift render -o " + name + " " + arguments);
    return readAudio(directory / name);
}

double measureLufsWithFfmpeg(const TempDirectory& directory, const std::string& name) {
    return toJuce(runShellChecked(directory,
                                  "ffmpeg -nostats -i " + name +
                                      " -af ebur128=metadata=1,ametadata=print:key=lavfi.r128.I -f null -"))
        .fromLastOccurrenceOf("r128.I=", false, false)
        .getDoubleValue();
}

void writeBytes(const juce::File& file, const Bytes& contents) {
    file.replaceWithData(contents.data(), contents.size());
}

} // namespace

TEST_CASE("Job 20: twenty different footsteps and a wind loop, at -20 LUFS as Ogg, in one command each",
          "[slow]") {
    const TempDirectory directory;
    runShellChecked(directory,
                    "octadrift render --preset Footstep --hold 0.2 --seeds 1:20 --vary 0.5 --loudness -20 "
                    "-o 'step-{seed:2}.ogg'");
    REQUIRE(directory.listFileNames().size() == 20);
    CHECK(directory.listFileNames().front() == "step-01.ogg");
    Samples lengths;
    Samples brightnessDb;
    for (const std::string& name : directory.listFileNames()) {
        CHECK_THAT(measureLufsWithFfmpeg(directory, name), within(-20.0, 0.2));
        Samples footstep = readAudio(directory / name).channels[0];
        CHECK(footstep.size() < 72000);
        brightnessDb.push_back(
            static_cast<float>(measureRmsDb(differentiate(footstep)) - measureRmsDb(footstep)));
        for (const double peakLevel = measurePeak(footstep); std::abs(footstep.back()) < 0.01 * peakLevel;)
            footstep.pop_back();
        lengths.push_back(static_cast<float>(footstep.size()));
    }
    CHECK(std::ranges::max(lengths) > 1.8F * std::ranges::min(lengths));
    CHECK(computeStdDev(brightnessDb) > 2.0);

    CHECK(renderRecording(directory, "--preset Wind --loop --seconds 8 --loudness -20", "wind.ogg")
              .channels[0]
              .size() == 384000);
    CHECK_THAT(measureLufsWithFfmpeg(directory, "wind.ogg"), within(-20.0, 0.2));
}

TEST_CASE("The loudness is met within 0.1 LU in mono, in surround and with the limiter, and a clipping error "
          "advises a valid value",
          "[slow]") {
    const TempDirectory directory;
    runShellChecked(directory, "sox -R -n -r 48000 -c 6 six.wav synth 3 pinknoise gain -30");
    for (const std::string arguments : {"--mono", "--input six.wav", "--preset Rain", "--set level=-20"}) {
        INFO(arguments);
        renderRecording(directory, arguments + " --loudness '-9,0 LUFS' --set limit=on");
        CHECK_THAT(measureLufsWithFfmpeg(directory, "out.wav"), within(-9.0, 0.1));
    }
    const juce::String errorMessage =
        runShell(directory, "octadrift render --preset Rain --loudness -4 -o out.wav").output;
    CHECK(errorMessage.contains("dBTP"));
    const DecodedAudio atAdvisedLoudness = renderRecording(
        directory,
        "--preset Rain --loudness " +
            std::to_string(
                errorMessage.fromFirstOccurrenceOf("loudness to ", false, false).getDoubleValue()));
    CHECK_THAT(measurePeak(atAdvisedLoudness.channels[0] + atAdvisedLoudness.channels[1]), within(0.9, 0.09));
}

TEST_CASE("SoX and FFmpeg decode every output format without warnings, to its exact length", "[slow]") {
    const TempDirectory directory;
    runShellChecked(directory, "sox -n -r 48000 -c 3 three.wav synth 1 sine 100 gain -6");
    const auto checkDecodedSize = [&directory](const std::string& name, const std::string& expectedByteCount,
                                               bool hasThreeChannels = false) {
        // A WAV without the extensible header has no channel mask. FFmpeg warns of that, for its own files
        // too.
        const bool lacksChannelMask = name.ends_with(".wav") && !hasThreeChannels;
        CHECK(runShellChecked(directory, "sox " + name +
                                             " -c 1 -t f32 - | wc -c | xargs; ffmpeg -v warning " +
                                             (lacksChannelMask ? "-guess_layout_max 0" : "") + " -i " + name +
                                             " -ac 1 -f f32le - | wc -c | xargs") ==
              expectedByteCount + "\n" + expectedByteCount + "\n");
    };
    for (const std::string output : {"a.wav", "a.wav --bits 16 --dither", "a.wav --bits 24 --mono", "a.flac",
                                     "a.aiff", "a.aiff --mono", "a.ogg", "a.ogg --loop"}) {
        for (const std::string source : {"", " --input three.wav"}) {
            INFO(output << source);
            runShellChecked(directory, ("octadrift render --seconds 0.25002 -o " + output).append(source));
            checkDecodedSize(output.substr(0, output.find(' ')), "48004",
                             !source.empty() && !output.ends_with("mono"));
        }
    }
    runShellChecked(directory,
                    "octadrift wavetable --frames 1 -o t.wav && octadrift curve --seconds 1 -o c.wav");
    checkDecodedSize("t.wav", "8192");
    checkDecodedSize("c.wav", "192000");
}

TEST_CASE("A loop with delay and reverb is continuous, also as Ogg, and its markers span all samples") {
    const TempDirectory directory;
    const std::string name = GENERATE("a.wav", "a.ogg");
    const Samples pad =
        renderRecording(directory, "--preset Velvet --set reverb=on reverb_mix=0.6 --loop --bars 1", name)
            .channels[0];
    const auto computePeakCurvature = [](const Samples& audio) {
        return measurePeak(differentiate(differentiate(audio)));
    };
    CHECK(computePeakCurvature(slice(pad + pad, pad.size() - 4, 8)) < computePeakCurvature(pad));
    if (name == "a.ogg")
        return;
    const std::unique_ptr<juce::AudioFormatReader> reader(
        juce::WavAudioFormat().createReaderFor((directory / name).createInputStream().release(), true));
    CHECK((reader->metadataValues["Loop0Start"] == "0" && reader->metadataValues["Loop0End"] == "95999"));

    // Each pass contains the tails of earlier passes, so the loop matches one hit folded to the loop length.
    const std::string kickArguments =
        "--set osc1_body=1 amp_sustain=0 reverb=on reverb_mix=0.5 reverb_decay=4 reverb_drift=0 ";
    const Samples loop = renderRecording(directory, kickArguments + "--loop --seconds 0.5").channels[0];
    const Samples singleHit = renderRecording(directory, kickArguments + "--seconds 10").channels[0];
    Samples folded(loop.size());
    for (std::size_t i = 0; i < singleHit.size(); ++i)
        folded[i % loop.size()] += singleHit[i];
    CHECK(measureRmsDb(renderRecording(directory, "--preset Kick --loop --bars 0.25").channels[0]) > -40.0);
    CHECK(measureRmsDb(subtractSamples(loop, folded)) < measureRmsDb(loop) - 20.0);
}

TEST_CASE("Piped input renders the same bytes as file input, for each seed and for a loop") {
    const TempDirectory directory;
    writeBytes(directory / "a.mid", makeMidiFileBytes(0, 96, {{0, 0x90, 57, 100, 96, 57, 0}}));
    runShellChecked(directory,
                    "sox -R -n -r 48000 -c 2 -b 16 a.wav synth 2 pinknoise gain -9 && sox a.wav a.flac && "
                    "sox a.wav a.ogg && lame --quiet a.wav a.mp3");
    for (const std::string name : {"a.wav", "a.flac", "a.ogg", "a.mp3", "a.mid"}) {
        INFO(name);
        runShellChecked(directory,
                        ("file=" + name).append(name == "a.mid" ? " as=--midi" : " as=--input") +
                            "; render() { octadrift render --route lane1:level:0.05 --seconds 1 --seeds 1:2 "
                            "--loop $as \"$@\"; }; render $file -o f{seed}.wav && cat $file | render - -o "
                            "p{seed}.wav && cmp f1.wav p1.wav && cmp f2.wav p2.wav && ! cmp f1.wav f2.wav");
    }
    // These commands write to a pipe, so their headers have no valid length.
    for (const std::string writeCommand :
         {"ffmpeg -v 0 -i a.wav -f wav -", "sox a.wav -t s16 - | sox -V0 -t s16 -r 48000 -c 2 - -t wav -",
          "sox a.wav -t s16 - | sox -V0 -t s16 -r 48000 -c 2 - -t aiff -"}) {
        runShellChecked(directory, writeCommand + " | octadrift render --input - -o out.wav");
        CHECK((readAudio(directory / "out.wav").channels == readAudio(directory / "a.wav").channels));
    }
}

TEST_CASE(
    "12-bit and 20-bit FLAC and up to 16 channels are bit-exact, and all channels get the same modulation") {
    const TempDirectory directory;
    for (const int bits : {12, 20}) {
        // The encoder takes the depth from the valid bits of an extensible WAV.
        runShellChecked(
            directory,
            "sox -D -n -r 48000 -c 2 -b 8 s.wav synth 1 sine 100 sine 300 gain -3 && sox s.wav -b 24 t.wav");
        juce::MemoryBlock wav;
        (directory / "t.wav").loadFileAsData(wav);
        wav[38] = static_cast<char>(bits);
        (directory / "t.wav").replaceWithData(wav.getData(), wav.getSize());
        CHECK(runShellChecked(directory, "flac --totally-silent -f t.wav && metaflac --show-bps t.flac") ==
              std::to_string(bits) + "\n");
        CHECK((renderRecording(directory, "--input t.flac").channels ==
               readAudio(directory / "s.wav").channels));
    }
    for (const int channelCount : {5, 16}) {
        runShellChecked(directory, "sox -R -n -r 48000 -b 16 -c " + std::to_string(channelCount) +
                                       " m.wav synth 1 sine 200 sine 300 sine 500 remix 1v0.5 2v0.1 3v0.01 " +
                                       (channelCount == 5 ? "1v0.01 2v0.2" : "1 1 1 1 1 1 1 1 1 1 1 1 2"));
        const DecodedAudio source = readAudio(directory / "m.wav");
        CHECK((renderRecording(directory, "--input m.wav").channels == source.channels));
        const DecodedAudio modulated =
            renderRecording(directory, "--input m.wav --route follower:level:-0.2 lane1:level:0.02");
        for (int channel = 1; channel < channelCount; ++channel)
            CHECK_THAT(measureRmsDb(modulated.channels[channel]) - measureRmsDb(source.channels[channel]),
                       within(measureRmsDb(modulated.channels[0]) - measureRmsDb(source.channels[0]), 0.1));
    }
}

TEST_CASE("A batch is byte-identical to single renders, and save writes the matching presets",
          "[threads][slow]") {
    const TempDirectory directory;
    const std::string batchArguments = "--preset Footstep --vary 0.5 --seeds ";
    runShellChecked(
        directory,
        "octadrift render --hold 0.2 " + batchArguments +
            "1:6 -o {seed}.ogg && octadrift render --hold 0.2 " + batchArguments +
            "5:5 -o alone.ogg && cmp 5.ogg alone.ogg && octadrift save " + batchArguments +
            "4:5 -o 'Step {seed}.octadrift' && " +
            "octadrift render --hold 0.2 --preset 'Step 5.octadrift' -o saved.ogg && cmp 5.ogg saved.ogg");
    CHECK(readPreset(directory / "Step 4.octadrift").info.name == "Step 4");
}

TEST_CASE("The options --hold, --tail and --bars set the render length") {
    const TempDirectory directory;
    const auto measureSeconds = [&](const std::string& arguments) {
        return static_cast<double>(renderRecording(directory, arguments).channels[0].size()) / 48000.0;
    };
    CHECK_THAT(measureSeconds("--hold 1 --set amp_release=0.3"), within(1.3, 0.02));
    CHECK(measureSeconds("--hold 60 --preset Kick") < 1.0);
    CHECK(measureSeconds("--hold 1 --seconds 3") == 3.0);
    runShellChecked(directory, "sox -n -r 48000 click.wav synth 0.1 sine 500 gain -6");
    const std::string delayArguments = "--input click.wav --set delay=stereo delay_time=1 delay_feedback=0 ";
    CHECK(measureSeconds(delayArguments) == 0.1);
    CHECK_THAT(measureSeconds(delayArguments + "--tail"), within(1.11, 0.02));
    CHECK(measureSeconds("--bars 2 --bpm 60") == 8.0);
    // A bar of 3/4, then 7/8, with a note that ends in the second bar.
    writeBytes(directory / "odd.mid",
               makeMidiFileBytes(0, 2, {{0, 0xFF, 0x58, 4, 3, 2, 24, 8, 0, 0x90, 60, 99,
                                         6, 0xFF, 0x58, 4, 7, 3, 24, 8, 1, 60,   0}}));
    CHECK(measureSeconds("--midi odd.mid --bars 3") == 5.0);
    CHECK(measureSeconds("--midi odd.mid --loop") == 3.25);
}

TEST_CASE(
    "Timed ramps hold their values outside their intervals, and dither is triangular and deterministic") {
    const TempDirectory directory;
    const Samples ramped =
        renderRecording(
            directory, "--set osc1_body=1 --start 10 --seconds 6 --ramp level=-20:-6@14:15 level=0:-20@11:12")
            .channels[0];
    const auto measureLevelDb = [&ramped](double timeSeconds) {
        return measureRmsDb(slice(ramped, static_cast<std::size_t>(timeSeconds * 48000) - 2400, 4800));
    };
    for (const auto& [timeSeconds, expectedDb] :
         {std::pair(1.5, -10.0), {3.0, -20.0}, {4.5, -13.0}, {5.5, -6.0}})
        CHECK_THAT(measureLevelDb(timeSeconds) - measureLevelDb(0.5), within(expectedDb, 0.5));

    const DecodedAudio noise = renderRecording(directory, "--fx --bits 16 --dither");
    CHECK_THAT(computeStdDev(noise.channels[0]) * 32768.0, within(0.5, 0.01));
    CHECK(std::abs(computeCorrelation(noise.channels[0], noise.channels[1])) < 0.02);
    CHECK((renderRecording(directory, "--fx --bits 16 --dither --block 99").channels == noise.channels));
}

TEST_CASE("Every example in --help exits with status 0", "[slow]") {
    const TempDirectory directory;
    const juce::StringArray lines =
        juce::StringArray::fromLines(toJuce(runShellChecked(directory, "octadrift --help"))
                                         .fromLastOccurrenceOf("Examples:", false, false)
                                         .trim());
    CHECK(lines.size() == 10);
    for (const juce::String& line : lines)
        runShellChecked(directory, line.toStdString());
}

} // namespace octadrift::test
