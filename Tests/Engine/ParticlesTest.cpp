#include "Dsp/ParticleBank.h"
#include "Engine/Particles/ParticleForecast.h"
#include "Support/TestHost.h"

namespace octadrift::test {

namespace {

RenderResult renderParticles(const std::string& edits, double seconds, double sampleRate = 48000.0) {
    return TestHost(makeEffectPatch("particles_level=0 " + edits), {.sampleRate = sampleRate})
        .renderSeconds(seconds);
}

std::vector<ParticleEvent> listEvents(const std::string& edits, double seconds) {
    const Patch patch = makeEffectPatch(edits);
    const ParticleSettings settings = ParticleSettings::forEffect(patch.values, 0.0F);
    std::vector<ParticleEvent> events;
    ParticleSchedule().forEachEvent(settings, 0.0, seconds, [&](double time, std::uint32_t key) {
        events.push_back(ParticleSchedule::makeEvent(settings, patch, time, key));
    });
    std::ranges::sort(events, {}, &ParticleEvent::seconds);
    return events;
}

/// Returns the variance of the number of events in each `windowSeconds`, divided by its mean.
double computeDispersion(const std::vector<ParticleEvent>& events, double seconds, double windowSeconds) {
    Samples counts(static_cast<std::size_t>(seconds / windowSeconds));
    for (const ParticleEvent& event : events)
        ++counts.at(static_cast<std::size_t>(event.seconds / windowSeconds));
    return std::pow(computeStdDev(counts), 2.0) / computeMean(counts);
}

/// Renders `seconds` from the start of the first event, which the next must not overlap.
Samples renderFirstEvent(const std::string& edits, double seconds, double sampleRate) {
    const std::string sparseEdits =
        "particles_level=0 particles_density=0.2 particles_scatter=0 particles_dynamics=0 " + edits;
    const std::vector<ParticleEvent> events = listEvents(sparseEdits, 60.0);
    REQUIRE(events.at(1).seconds > events[0].seconds + seconds);
    const double startSeconds = std::floor(events[0].seconds * sampleRate) / sampleRate;
    TestHost host(makeEffectPatch(sparseEdits), {.sampleRate = sampleRate, .startSeconds = startSeconds});
    return host.renderSeconds(seconds).left;
}

Samples sliceByTime(const Samples& samples, double startSeconds, double seconds, double sampleRate) {
    return slice(samples, static_cast<std::size_t>(startSeconds * sampleRate),
                 static_cast<std::size_t>(seconds * sampleRate));
}

} // namespace

TEST_CASE("Particle events are a Poisson process at the density, and a higher density only adds events") {
    const double density = GENERATE(0.1, 20.0, 5000.0);
    const double seconds = density < 1.0 ? 2000.0 : 4000.0 / density;
    const std::string edits = "particles_decay=0.002 particles_density=";
    const std::vector<ParticleEvent> events = listEvents(edits + std::to_string(density), seconds);
    CHECK_THAT(static_cast<double>(events.size()),
               within(density * seconds, 3.0 * std::sqrt(density * seconds)));
    CHECK_THAT(computeDispersion(events, seconds, 1.0 / density), within(1.0, 0.25));

    const auto getTime = [](const ParticleEvent& event) {
        return std::pair(event.seconds, event.frequencyHz);
    };
    const std::vector<ParticleEvent> fewer = listEvents("particles_cluster=0.5 particles_density=50", 4.0);
    const std::vector<ParticleEvent> more = listEvents("particles_cluster=0.5 particles_density=51", 4.0);
    CHECK(more.size() > fewer.size());
    CHECK(std::ranges::includes(more, fewer, {}, getTime, getTime));
}

TEST_CASE("Cluster bunches the particles at its rate, and keeps their mean density") {
    const auto listGusts = [](const std::string& edits) {
        return listEvents("particles_density=100 particles_octaves=1 " + edits, 100.0);
    };
    const std::vector<ParticleEvent> slowGusts = listGusts("particles_cluster=0.5 particles_rate=2");
    CHECK_THAT(static_cast<double>(slowGusts.size()), within(10000.0, 2000.0));
    CHECK(computeDispersion(slowGusts, 100.0, 0.1) > 5.0);
    CHECK(computeDispersion(listGusts("particles_cluster=0.5 particles_rate=100"), 100.0, 0.1) < 2.5);
}

TEST_CASE("Particles span Scatter, Dynamics and Spread, with quiet events common and high ones short") {
    const std::vector<ParticleEvent> events = listEvents(
        "particles_density=1000 particles_scatter=4 particles_dynamics=40 particles_spread=0.5", 2.0);
    const auto [lowest, highest] = std::ranges::minmax(events, {}, &ParticleEvent::frequencyHz);
    CHECK_THAT(lowest.frequencyHz, within(500.0, 10.0));
    CHECK_THAT(highest.frequencyHz, within(8000.0, 160.0));
    CHECK_THAT(highest.decaySeconds / lowest.decaySeconds, within(0.25, 0.01));
    CHECK_THAT(std::ranges::min(events, {}, &ParticleEvent::levelDb).levelDb, within(-40.0, 0.1));
    CHECK_THAT(std::ranges::max(events, {}, &ParticleEvent::pan).pan, within(0.5, 0.01));
    const auto quietCount =
        std::ranges::count_if(events, [](const ParticleEvent& event) { return event.levelDb < -20.0F; });
    CHECK_THAT(static_cast<double>(quietCount) / static_cast<double>(events.size()), within(0.75, 0.04));

    const RenderResult centred = renderParticles("particles_density=500", 0.2);
    const RenderResult scattered = renderParticles("particles_density=500 particles_spread=1", 0.2);
    CHECK(centred.left == centred.right);
    CHECK(computeCorrelation(scattered.left, scattered.right) < 0.9);
}

TEST_CASE("At Level 0 the loudest particle peaks near -12 dBFS, and a dense cloud is held to -24 dBFS RMS") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    const std::string edits = GENERATE("", "particles_tone=1 particles_decay=0.05",
                                       "particles_tone=0 particles_decay=0.0002 particles_pitch=6000",
                                       "particles_tone=0 particles_decay=0.1 particles_pitch=200");
    INFO(sampleRate << " " << edits);
    const double peak = measurePeak(
        renderParticles("particles_density=4 particles_dynamics=0 " + edits, 2.0, sampleRate).left);
    CHECK_THAT(20.0 * std::log10(peak), within(-12.0, 3.5));
    const double cloudDb = measureRmsDb(
        slice(renderParticles("particles_density=5000 particles_dynamics=3 " + edits, 1.0, sampleRate).left,
              10000));
    CHECK((cloudDb < -24.0 && cloudDb > -27.0));
}

TEST_CASE("A particle rises within 1 ms, and falls by 60 dB in its decay time") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    const double decaySeconds = GENERATE(0.02, 0.5);
    const Samples event = renderFirstEvent("particles_tone=1 particles_pitch=8000 particles_decay=" +
                                               std::to_string(decaySeconds),
                                           decaySeconds + 0.01, sampleRate);
    CHECK(measurePeak(sliceByTime(event, 0.0, 0.001, sampleRate)) > 0.85 * measurePeak(event));
    CHECK_THAT(measureRmsDb(sliceByTime(event, 0.002, 0.005, sampleRate)) -
                   measureRmsDb(sliceByTime(event, 0.002 + decaySeconds, 0.005, sampleRate)),
               within(60.0, 1.0));
}

TEST_CASE("Tone takes a particle from noise to a sine, and Chirp glides it") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    const auto measureNarrowFraction = [sampleRate](const std::string& tone) {
        const PowerSpectrum spectrum(
            renderFirstEvent("particles_decay=2 particles_tone=" + tone, 0.4, sampleRate), sampleRate);
        return spectrum.getBandPower(1960.0, 2040.0) / spectrum.getBandPower(20.0, 20000.0);
    };
    CHECK(measureNarrowFraction("1") > 0.999);
    CHECK(measureNarrowFraction("0") < 0.03);

    const double chirp = GENERATE(-2.0, 1.0);
    const Samples event = renderFirstEvent(
        "particles_tone=1 particles_pitch=500 particles_decay=0.4 particles_chirp=" + std::to_string(chirp),
        0.3, sampleRate);
    CHECK_THAT(computeMean(trackPitchCents(sliceByTime(event, 0.18, 0.04, sampleRate), 500.0, sampleRate)),
               within(600.0 * chirp, 20.0));
}

TEST_CASE("No particle aliases above -80 dB") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    // Past Nyquist, these events would fold into the empty range under 5 kHz.
    const std::string edits = GENERATE("particles_chirp=2", "particles_chirp=2 particles_decay=0.0002",
                                       "particles_scatter=0.8 particles_decay=0.002");
    const Patch patch =
        makeInstrumentPatch("osc1_level=off particles_level=0 particles_tone=1 particles_density=300 "
                            "particles_pitch=16000 particles_scatter=0 " +
                            edits);
    INFO(sampleRate << " " << edits);
    const PowerSpectrum spectrum(renderHeldNote(patch, 60, 16384, {.sampleRate = sampleRate}).left,
                                 sampleRate);
    CHECK(powerRatioToDb(spectrum.getBandPower(0.0, 5000.0) / spectrum.getBandPower(0.0, 22000.0)) < -80.0);

    Patch ultrasonic = patch;
    applyPatchEdits(ultrasonic, "particles_keytrack=1");
    CHECK(measurePeak(renderHeldNote(ultrasonic, 78, 4096, {.sampleRate = sampleRate}).left) == 0.0);
}

TEST_CASE("At most 64 particles overlap, and those that end last are kept in any order of arrival") {
    const auto renderBank = [](int firstIndex, int step) {
        ParticleBank bank;
        for (int count = 0, index = firstIndex; count < 100; ++count, index += step)
            bank.add({.delay = 1.0F,
                      .length = 1000.0F + static_cast<float>(index),
                      .attack = 40.0F,
                      .decayTimeConstant = 500.0F,
                      .startCyclesPerSample = 0.001F * static_cast<float>(index + 1),
                      .glideOctaves = 0.0F,
                      .glideTime = 500.0F,
                      .bandwidth = 0.0F,
                      .peakGains = {0.1F, 0.1F},
                      .noiseKey = 1});
        CHECK(bank.size() == 64);
        StereoBuffer audio{};
        bank.render(audio, maxControlBlockSize);
        return Samples(audio[0].begin(), audio[0].begin() + maxControlBlockSize);
    };
    const Samples ascending = renderBank(0, 1);
    CHECK(measurePeak(ascending) > 0.1);
    CHECK(measurePeak(subtractSamples(ascending, renderBank(99, -1))) < 1e-5);
}

TEST_CASE("Particles follow the key and land on the scale") {
    const auto [edits, expectedHz] = GENERATE(table<std::string, double>(
        {{"", 450.0}, {"particles_keytrack=1", 900.0}, {"particles_snap=on scale=major", 440.0}}));
    const Patch patch =
        makeInstrumentPatch("osc1_level=off particles_level=0 particles_tone=1 particles_scatter=0 "
                            "particles_decay=2 particles_density=5 particles_pitch=450 " +
                            edits);
    const PowerSpectrum spectrum(renderHeldNote(patch, 72, 65536).left, 48000.0);
    CHECK(spectrum.getBandPower(expectedHz - 4.0, expectedHz + 4.0) >
          0.75 * spectrum.getBandPower(20.0, 20000.0));
}

TEST_CASE("Follow ties the effect's particles to the input, or ducks them") {
    const auto measureParticlesDb = [](const std::string& follow, double amplitude) {
        TestHost host(
            makeEffectPatch("particles_level=0 particles_density=200 level=off particles_follow=" + follow));
        host.input = makeSineInput(220.0, amplitude);
        host.renderSeconds(0.1);
        return measureRmsDb(host.renderSeconds(0.5).left);
    };
    CHECK(measureParticlesDb("1", 0.5) > -40.0);
    CHECK(measureParticlesDb("1", 0.0) < -120.0);
    CHECK(measureParticlesDb("-1", 0.0) > -40.0);
    CHECK(measureParticlesDb("-1", 0.9) < -120.0);
}

TEST_CASE("Stems with one seed get the same particles, in either plug-in and at any block size") {
    const std::string edits =
        "particles_level=0 particles_density=300 particles_cluster=0.5 particles_spread=1 particles_seed=77 ";
    const Samples expected = TestHost(makeEffectPatch(edits)).renderSeconds(0.5).left;
    REQUIRE(measureRmsDb(expected) > -50.0);
    for (const int blockSize : {1, 37, 4096}) {
        TestHost host(makeEffectPatch(edits), {.blockSize = blockSize});
        CHECK(host.renderSeconds(0.5).left == expected);
    }
    const Samples voice = renderHeldNote(makeInstrumentPatch(edits + "osc1_level=off"), 60, 9600).left;
    CHECK(computeCorrelation(voice, slice(expected, 2400, 9600)) > 0.9999);
    CHECK(std::abs(computeCorrelation(renderParticles(edits + "particles_seed=78", 0.5).left, expected)) <
          0.1);
}

TEST_CASE("The forecast has the particles that are played, and a pin keeps them out of a section") {
    const Patch patch = makeEffectPatch("particles_level=-60 particles_density=8 particles_decay=0.004 "
                                        "particles_dynamics=6 particles_cluster=0.4 "
                                        "lane1_polarity=unipolar lane1:particles_level:1 lane1@0:1 lane1@4:1 "
                                        "lane1@4:-1 lane1@8:-1 lane1@8:1");
    const Samples audio = TestHost(patch).renderSeconds(6.0).left;
    Samples unlisted = audio;
    const std::vector<ParticleEvent> events = forecastParticles(Preview(patch, {}), 0.0, 6.0, 600).events;
    CHECK(events.size() > 15);
    for (const ParticleEvent& event : events) {
        CHECK((event.seconds < 2.01 || event.seconds > 3.99));
        const auto start = static_cast<std::size_t>(event.seconds * 48000.0);
        CHECK(measurePeak(slice(audio, start, 96)) > 0.01);
        std::fill_n(unlisted.begin() + static_cast<std::ptrdiff_t>(start),
                    std::min(480UZ, audio.size() - start), 0.0F);
    }
    CHECK(measurePeak(unlisted) < 1e-5);
}

TEST_CASE("The longest and densest particles converge to -80 dB within 3 s of a late start") {
    const Patch patch =
        makeEffectPatch("particles_level=0 particles_density=5000 particles_decay=2 particles_scatter=6 "
                        "particles_dynamics=0 particles_cluster=0.5 lane1:particles_pitch:0.1");
    TestHost host(patch), lateHost(patch, {.blockSize = 333, .startSeconds = 1.37});
    host.renderSeconds(4.37);
    lateHost.renderSeconds(3.0);
    const Samples expected = host.renderSeconds(0.3).left;
    CHECK(measureRmsDb(subtractSamples(lateHost.renderSeconds(0.3).left, expected)) <
          measureRmsDb(expected) - 80.0);
}

TEST_CASE("The effect starts no particles while the transport is stopped and the input is silent") {
    TestHost host(makeEffectPatch("particles_level=0 particles_density=500"));
    CHECK(measurePeak(host.renderSeconds(0.1).left) > 0.01);
    host.isPlaying = false;
    host.renderSeconds(0.1);
    CHECK(measurePeak(host.renderSeconds(0.1).left) == 0.0);
}

} // namespace octadrift::test
