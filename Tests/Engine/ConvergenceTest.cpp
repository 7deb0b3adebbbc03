#include "Support/TestHost.h"

namespace octadrift::test {

// The convergence rule: 3 s after playback starts, a seek or the last automation change, the output equals
// that of continuous playback from time 0.
namespace {

constexpr double convergenceSampleRate = 48000.0;

/// Returns the larger of the relative audio residual and the CV residual plus 10 dB.
double measureNullResidualDb(const RenderResult& a, const RenderResult& b) {
    const Samples first = a.left + a.right + a.cv[0] + a.cv[1] + a.cv[2] + a.cv[3];
    const Samples second = b.left + b.right + b.cv[0] + b.cv[1] + b.cv[2] + b.cv[3];
    const double cvResidualDb = measureRmsDb(slice(subtractSamples(first, second), 2 * a.left.size()));
    // The audio residual is relative to the level of `a`, with a floor of -70 dB for near-silent output.
    return std::max(measureRmsDb(subtractSamples(a.left + a.right, b.left + b.right)) -
                        std::max(measureRmsDb(a.left + a.right), -70.0),
                    cvResidualDb + 10.0);
}

/// Removes the exceptions to the convergence rule from `patch`: free-running lanes, and long tails of earlier
/// input and notes.
void restrictToConvergentPatch(Patch& patch) {
    const auto limitParameter = [&patch](Param id, float maxValue) {
        patch.values[id] = std::min(patch.values[id], maxValue);
        for (int slot = 0; slot < routeCount; ++slot)
            if (patch.routes[slot].target == id)
                patch.disconnectRoute(slot);
    };
    for (int lane = 0; lane < laneCount; ++lane)
        if (float& mode = patch.values[getLaneParam(lane, LaneKey::mode)];
            mode == static_cast<float>(LaneMode::free))
            mode = 0.0F;
    limitParameter(Param::ampRelease, 0.1F);
    limitParameter(Param::glide, 0.1F);
    limitParameter(Param::followerAttack, 0.01F);
    limitParameter(Param::followerRelease, 0.01F);
    limitParameter(Param::filterResonance, 0.7F);
    limitParameter(Param::phaserFeedback, 0.7F);
    limitParameter(Param::chorusFeedback, 0.7F);
    limitParameter(Param::delayTime, 0.15F);
    limitParameter(Param::delaySync, 5.0F);
    limitParameter(Param::delayFeedback, 0.4F);
    limitParameter(Param::reverbDecay, 1.0F);
    limitParameter(Param::resonatorDecay, 1.0F);
    // An event that starts while a lane is off its curve must end in time too.
    limitParameter(Param::particlesDecay, 0.2F);
    limitParameter(Param::notesStep, 7.0F);
    limitParameter(Param::notesLength, 2.0F);
    // In legato mode, the melody and the song's MIDI notes could overlap into one continuous note.
    if (patch.values.as<bool>(Param::notes))
        limitParameter(Param::play, 1.0F);
    // A glide that outlasts the melody's step would make each note depend on all earlier notes.
    if (patch.values.as<bool>(Param::notes))
        limitParameter(Param::glide, 0.01F);
    // A lane in Note mode continues from the latest note. In Keys mode only the arpeggio plays notes, so it
    // must not be silent for the whole interval.
    bool hasNoteLane = false;
    for (int lane = 0; lane < laneCount; ++lane)
        hasNoteLane |= patch.values.as<LaneMode>(getLaneParam(lane, LaneKey::mode)) == LaneMode::note;
    if (hasNoteLane && patch.values.as<NoteMode>(Param::notes) == NoteMode::keys) {
        limitParameter(Param::notesDensity, 1.0F);
        patch.values[Param::notesDensity] = 1.0F;
        limitParameter(Param::notesLow, 48.0F);
        limitParameter(Param::notesHigh, 127.0F);
        patch.values[Param::notesHigh] = std::max(patch.values[Param::notesHigh], 60.0F);
    }
    patch.values[Param::bypass] = 0.0F;
}

/// A random patch, its automation and a MIDI sequence, all defined in song time.
class RandomSong {
public:
    static constexpr double automationEndSeconds = 2.0;

    explicit RandomSong(int seed) {
        Random random(seed);
        Patch patch = seed % 2 == 0 ? makeInstrumentPatch() : makeEffectPatch("bed_level=-12");
        random.randomisePatch(patch, 20 + random.nextInt(250));
        patch.values[Param::level] = std::max(patch.values[Param::level], -20.0F);
        for (int step = 0; step < 5; ++step, random.randomisePatch(patch, random.nextInt(8))) {
            restrictToConvergentPatch(patch);
            automationSteps.push_back(patch);
        }
        bpm = 60.0 + random.nextInt(140);
        firstNote = 30 + random.nextInt(60);
    }

    /// Seeks to `fromSeconds` and renders until `toSeconds`. Both are multiples of 0.01 s.
    RenderResult renderWithNotes(TestHost& host, double fromSeconds, double toSeconds) const {
        host.seekTo(fromSeconds);
        const auto toSampleOffset = [fromSeconds](double seconds) {
            return static_cast<int>(std::lround((seconds - fromSeconds) * convergenceSampleRate));
        };
        // Notes overlap to avoid silence, except in legato mode, where they would merge into one note that
        // starts at time 0.
        const double length =
            automationSteps.back().values.as<PlayMode>(Param::play) == PlayMode::legato ? 0.2 : 0.4;
        for (int index = 0; index < 40; ++index) {
            if (const double start = 0.3013 * index; start >= fromSeconds && start < toSeconds) {
                host.sendNoteOn(firstNote + index % 5 * 3, 100, toSampleOffset(start));
                host.sendNoteOff(firstNote + index % 5 * 3,
                                 toSampleOffset(std::min(start + length, toSeconds + 0.2)));
            }
        }
        return renderAutomation(host, fromSeconds, toSeconds);
    }

    RenderResult renderAutomation(TestHost& host, double fromSeconds, double toSeconds) const {
        for (std::size_t step = 0; step < automationSteps.size(); ++step) {
            const double end = automationEndSeconds * static_cast<double>(step + 1) /
                               static_cast<double>(automationSteps.size() - 1);
            if (step + 1 < automationSteps.size() && fromSeconds >= end)
                continue;
            host.setPatch(automationSteps[step]);
            if (step + 1 == automationSteps.size() || toSeconds <= end)
                break;
            host.renderSeconds(end - std::exchange(fromSeconds, end));
        }
        return host.renderSeconds(toSeconds - fromSeconds);
    }

    std::vector<Patch> automationSteps;
    double bpm = 120.0;
    int firstNote = 60;
};

/// Renders `song` from `start` to `end`, in seconds, and returns the last second. If `seekOriginSeconds` is
/// set, playback begins there and then seeks to `start`.
RenderResult renderSongLastSecond(const RandomSong& song, int blockSize, double start, double end,
                                  std::optional<double> seekOriginSeconds = {}) {
    TestHost host(song.automationSteps.front(), {.blockSize = blockSize, .bpm = song.bpm});
    if (seekOriginSeconds) {
        host.seekTo(*seekOriginSeconds);
        host.renderSeconds(0.3331);
    }
    const double preSeekSeconds =
        seekOriginSeconds ? std::round(0.3331 * convergenceSampleRate) / convergenceSampleRate : 0.0;
    host.input = [=, noise = makeNoiseInput(1)](int channel, double seconds) {
        // The noise is gated into bursts, so that hit-triggered lanes fire.
        const double songSeconds = seconds - preSeekSeconds + start;
        return std::lround(songSeconds * convergenceSampleRate) % 15000 < 11000 ? noise(channel, songSeconds)
                                                                                : 0.0F;
    };
    RenderResult result = song.renderWithNotes(host, start, end);
    for (Samples* samples :
         {&result.left, &result.right, &result.cv[0], &result.cv[1], &result.cv[2], &result.cv[3]})
        *samples = slice(*samples, samples->size() - 48000);
    return result;
}

RenderResult renderPatchLastSecond(const Patch& patch, double start, double end,
                                   const std::function<void(TestHost&)>& prepare = {}) {
    TestHost host(patch, {.startSeconds = start});
    if (prepare)
        prepare(host);
    host.renderSeconds(end - start - 1.0);
    return host.renderSeconds(1.0);
}

} // namespace

TEST_CASE("Random patches with automation converge to -80 dB within 3 s of a late start or a seek",
          "[slow]") {
    for (int seed = 0; seed < 60 * getStressFactor(); ++seed) {
        const RandomSong song(seed);
        const double start = 0.01 * Random(seed).nextInt(400);
        const double end = std::max(start, RandomSong::automationEndSeconds) + 4.0;
        INFO("seed " << seed << " from " << start);
        const RenderResult reference = renderSongLastSecond(song, 256, 0.0, end);
        CHECK(measureNullResidualDb(reference,
                                    renderSongLastSecond(song, 333, start, end,
                                                         seed % 4 < 2 ? std::nullopt : std::optional(77.7))) <
              -80.0);
    }
}

TEST_CASE("Bed output converges to -80 dB within 3 s of a late start for each modulation target", "[slow]") {
    const std::string fray = GENERATE("0", "0.25", "0.8", "1");
    const std::string route =
        GENERATE("", "lane1:bed_pitch:0.1", "lane1:bed_fray:0.3", "lane1:bed_octaves:0.3",
                 "lane1:bed_lacunarity:0.2", "lane1:bed_morph:0.3", "lane1:bed_level:0.5");
    INFO("Fray " << fray << ", " << route);
    const Patch patch = makeEffectPatch("bed_level=-30 bed_pitch=333.3 bed_fray=" + fray + " " + route);
    const RenderResult reference = renderPatchLastSecond(patch, 0.0, 11.3);
    REQUIRE(measureRmsDb(reference.left) > -70.0);
    CHECK(measureNullResidualDb(reference, renderPatchLastSecond(patch, 7.3, 11.3)) < -80.0);
}

TEST_CASE("Bed output converges to -80 dB within 3 s of automating its pitch or a modulating lane's Rate") {
    const std::string change = GENERATE("bed_pitch=500", "lane1_rate=0.15");
    const Patch patch = makeEffectPatch("bed_level=0 bed_fray=0.75 lane1_rate=0.1 lane1:bed_pitch:0.05");
    TestHost host(patch, {.startSeconds = 50.0});
    host.renderSeconds(1.4);
    host.applyEdits(change);
    host.renderSeconds(3.0);
    CHECK(measureNullResidualDb(host.renderSeconds(1.0), renderPatchLastSecond(host.patch, 50.0, 55.4)) <
          -80.0);
}

TEST_CASE(
    "Anchoring keeps a modulated bed within 1 dB of its level and its pitch free of steps above 0.5 cent") {
    const Samples tone =
        TestHost(makeEffectPatch("bed_level=0 bed_fray=0 bed_octaves=1 bed_pitch=400 bed_highcut=500 "
                                 "lane1_rate=0.01 lane1:bed_pitch:0.02"))
            .renderSeconds(6.0)
            .left;
    const Samples texture =
        TestHost(makeEffectPatch("bed_level=0 bed_pitch=4000 bed_octaves=1 lane1:bed_pitch:0.02"))
            .renderSeconds(6.0)
            .left;
    for (const Samples& bed : {tone, texture})
        for (std::size_t offset = 4800; offset < 280000; offset += 2400)
            CHECK_THAT(measureRmsDb(slice(bed, offset, 4800)), within(measureRmsDb(bed), 1.0));
    const Samples cents = trackPitchCents(slice(tone, 4800), 400.0, 48000.0, 20);
    CHECK(measurePeak(differentiate(cents)) < 0.5);
}

TEST_CASE("With Evolve modulated a note is independent of earlier overlapping notes to -80 dB") {
    const Patch patch = makeInstrumentPatch("osc1_evolve=1 amp_release=0.5 lane1:osc1_evolve:0.2");
    const auto renderPad = [&patch](int first) {
        return renderPatchLastSecond(patch, 2.0 * first, 20.0, [first](TestHost& host) {
            for (int note = 0; note < 10 - first; ++note) {
                host.sendNoteOn(60, 100, note * 96000);
                host.sendNoteOff(60, note * 96000 + 91200);
            }
        });
    };
    CHECK(measureNullResidualDb(renderPad(0), renderPad(5)) < -80.0);
}

TEST_CASE("A long note that starts on a seek matches continuous playback to -80 dB") {
    const Patch patch = makeInstrumentPatch(
        "osc1_fray=0.85 osc1_evolve=1 lane1:pitch:0.01 lane2:osc1_evolve:0.2 amp_release=0.3");
    const double start = GENERATE(4.0, 4.0 + 37 / convergenceSampleRate);
    const RenderResult reference = renderPatchLastSecond(patch, 0.0, start + 4.0, [start](TestHost& host) {
        host.sendNoteOn(57, 100, static_cast<int>(std::lround(start * convergenceSampleRate)));
    });
    TestHost host(patch, {.startSeconds = 91.0});
    host.sendNoteOn(45);
    host.renderSeconds(0.5003);
    host.seekTo(start);
    host.sendNoteOff(45);
    host.sendNoteOn(57, 100);
    host.renderSeconds(3.0);
    CHECK(measureNullResidualDb(reference, host.renderSeconds(1.0)) < -80.0);
}

TEST_CASE("A note that starts on a seek causes no click in active notes") {
    TestHost host(makeInstrumentPatch("osc1_body=1"));
    host.sendNoteOn(40);
    const Samples beforeChange = slice(host.renderSamples(9600 + GENERATE(1, 17, 63)).left, 4800);
    host.seekTo(GENERATE(50.0, 50.001));
    host.sendNoteOn(40 + 12, 1);
    const Samples duringChange = host.renderSeconds(0.02).left;
    CHECK(measureClickRatio(beforeChange, duringChange, host.renderSeconds(0.1).left) < 8.0);
}

TEST_CASE("The snapshot flags a lane that deviates from its song-position curve until it converges") {
    TestHost host(makeEffectPatch("lane1_cv=on"), {.startSeconds = 60.0});
    host.renderSeconds(0.1);
    CHECK(host.getSnapshot().offCurveLanes.none());
    host.applyEdits("lane1_rate=2");
    host.renderSeconds(0.5);
    CHECK(host.getSnapshot().offCurveLanes == LaneSet(1));
    host.renderSeconds(0.5);
    CHECK(host.getSnapshot().offCurveLanes.none());
}

} // namespace octadrift::test
