#include "Support/TestHost.h"

#include <complex>
#include <numbers>

namespace octadrift::test {

namespace {

constexpr std::array resonatorKinds{"string", "tube", "bar", "membrane", "bell", "seeded"};

Patch makeStruckPatch(const std::string& edits) {
    return makeInstrumentPatch("osc1_level=off resonator_strike=1 " + edits);
}

/// Returns the complex amplitude of `frequencyHz` in `seconds` of `samples` from `startSeconds`, under a
/// squared Hann window.
std::complex<double> measurePartial(const Samples& samples, double frequencyHz, double startSeconds,
                                    double seconds, double sampleRate) {
    const auto start = static_cast<std::size_t>(startSeconds * sampleRate);
    const auto count = static_cast<std::size_t>(seconds * sampleRate);
    const std::complex<double> rotation = std::polar(1.0, -2.0 * std::numbers::pi * frequencyHz / sampleRate);
    const std::complex<double> windowRotation =
        std::polar(1.0, std::numbers::pi / static_cast<double>(count));
    std::complex<double> phasor = std::pow(rotation, static_cast<double>(start)), window = 1.0, sum;
    for (std::size_t i = 0; i < count; ++i, phasor *= rotation, window *= windowRotation)
        sum += std::pow(window.imag(), 4) * samples.at(start + i) * phasor;
    return sum * (16.0 / 3.0) / static_cast<double>(count);
}

/// The error of a partial's frequency in cents, and its time to -60 dB, from two overlapping windows.
std::pair<double, double> measureRing(const Samples& samples, double expectedHz, double windowSeconds,
                                      double sampleRate) {
    const double hopSeconds = std::round(std::min(0.1, 20.0 / expectedHz) * sampleRate) / sampleRate;
    const std::complex<double> change =
        measurePartial(samples, expectedHz, hopSeconds + 0.5 / sampleRate, windowSeconds, sampleRate) /
        measurePartial(samples, expectedHz, 0.0, windowSeconds, sampleRate);
    return {1200.0 * std::log2(1.0 + std::arg(change) / (2.0 * std::numbers::pi * hopSeconds * expectedHz)),
            -3.0 * hopSeconds / std::log10(std::abs(change))};
}

/// The output's level minus the input's, over `seconds` after `settleSeconds`.
double measureResonatorGainDb(const std::string& edits, const std::function<float(int, double)>& input,
                              double settleSeconds, double seconds, double sampleRate) {
    TestHost host(makeEffectPatch(edits), {.sampleRate = sampleRate, .inputCount = 1, .outputCount = 1});
    Samples inputSamples;
    host.input = [&](int channel, double time) { return inputSamples.emplace_back(input(channel, time)); };
    host.renderSeconds(settleSeconds);
    const double outputDb = measureRmsDb(host.renderSeconds(seconds).left);
    return outputDb - measureRmsDb(inputSamples);
}

} // namespace

TEST_CASE("The resonator's note is within 2 cents on keys 24 to 108, and decays within 10% of its time",
          "[slow]") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    for (int key = 24, index = 0; key <= 108; key += 7, ++index) {
        for (const std::string kind : {resonatorKinds[index % 6], resonatorKinds[(index + 3) % 6]}) {
            const double decaySeconds = std::array{1.0, 30.0, 4.0, 2.0}[index % 4];
            Patch patch = makeStruckPatch("resonator_stretch=0.3 resonator=" + kind +
                                          " resonator_decay=" + std::to_string(decaySeconds));
            // Every other key has a tuning that is a third of a semitone sharp.
            const double pitch = key + (index % 2) / 3.0;
            if (index % 2 == 1)
                patch.tuning.emplace().pitches[key] = static_cast<float>(pitch);
            const double windowSeconds = std::max(25.0 / midiNoteToHz(pitch), 0.05);
            const Samples ring =
                renderHeldNote(patch, key, static_cast<int>((windowSeconds + 0.11) * sampleRate),
                               {.sampleRate = sampleRate})
                    .left;
            const auto [cents, measuredSeconds] =
                measureRing(ring, midiNoteToHz(pitch), windowSeconds, sampleRate);
            INFO(kind << " on key " << key << " at " << sampleRate);
            CHECK_THAT(cents, within(0.0, 2.0));
            CHECK_THAT(measuredSeconds / decaySeconds, within(1.0, 0.1));
        }
    }
}

TEST_CASE(
    "A string has every harmonic, a tube the odd ones, and a bar, a membrane and a bell their own partials") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    using Ratios = std::vector<double>;
    const auto [kind, ratios, absentRatios] =
        GENERATE(table<std::string, Ratios, Ratios>({{"string", {1, 2, 3, 4}, {0.5, 1.5}},
                                                     {"tube", {1, 3, 5, 7}, {2, 4, 6}},
                                                     {"bar", {1, 2.756, 5.404, 8.933}, {2, 3, 4}},
                                                     {"membrane", {1, 1.593, 2.136, 2.295}, {1.3, 1.9}},
                                                     {"bell", {0.5, 1, 1.2, 1.5, 2}, {0.75, 1.75}}}));
    const PowerSpectrum spectrum(renderHeldNote(makeStruckPatch("resonator_decay=10 resonator=" + kind), 69,
                                                static_cast<int>(0.4 * sampleRate),
                                                {.sampleRate = sampleRate})
                                     .left,
                                 sampleRate);
    for (const double ratio : ratios) {
        INFO(kind << " " << ratio);
        CHECK(powerRatioToDb(spectrum.getPowerAt(440.0 * ratio) / spectrum.getPowerAt(440.0)) > -25.0);
        CHECK_THAT(spectrum.getCentroidHz(440.0 * ratio - 25.0, 440.0 * ratio + 25.0) / 440.0 / ratio,
                   within(1.0, 0.0012));
    }
    for (const double ratio : absentRatios)
        CHECK(powerRatioToDb(spectrum.getPowerAt(440.0 * ratio) / spectrum.getPowerAt(440.0)) < -80.0);
}

TEST_CASE("Seed, Damping, Stretch, Position and Tune shape the resonator's partials") {
    const auto render = [](const std::string& edits) {
        return renderHeldNote(makeStruckPatch("resonator=string " + edits), 57, 16384).left;
    };
    const auto measureRatioDb = [&](const std::string& edits, double frequencyHz) {
        const PowerSpectrum spectrum(render(edits), 48000.0);
        return powerRatioToDb(spectrum.getPowerAt(frequencyHz) / spectrum.getPowerAt(220.0));
    };
    CHECK(measureRatioDb("resonator_damping=0", 660.0) > measureRatioDb("resonator_damping=1", 660.0) + 15.0);
    CHECK(measureRatioDb("resonator_stretch=1", 220.0 * std::pow(3.0, 1.2)) > -20.0);
    CHECK(measureRatioDb("resonator_position=1", 440.0) < -80.0);
    CHECK(measureRatioDb("resonator_tune=12", 440.0) > 80.0);
    const Samples seeded = render("resonator=seeded resonator_seed=5");
    CHECK(seeded == render("resonator=seeded resonator_seed=5"));
    CHECK(measureRmsDb(subtractSamples(seeded, render("resonator=seeded resonator_seed=6"))) >
          measureRmsDb(seeded) - 10.0);
}

TEST_CASE("The mallet is louder and brighter with velocity, and has the same level at every sample rate") {
    const auto strike = [](int velocity, double sampleRate) {
        TestHost host(makeStruckPatch("resonator=string"), {.sampleRate = sampleRate});
        host.sendNoteOn(48, velocity, 37);
        return host.renderSeconds(0.1).left;
    };
    const Samples hard = strike(127, 48000.0), soft = strike(30, 48000.0);
    CHECK(measurePeak(slice(hard, 0, 37)) == 0.0);
    CHECK_THAT(measureRmsDb(hard), within(-21.0, 3.0));
    CHECK(measureRmsDb(hard) > measureRmsDb(soft) + 4.0);
    CHECK(measureRmsDb(differentiate(hard)) - measureRmsDb(hard) >
          measureRmsDb(differentiate(soft)) - measureRmsDb(soft) + 3.0);
    for (const double sampleRate : commonSampleRates)
        CHECK_THAT(measureRmsDb(strike(127, sampleRate)), within(measureRmsDb(hard), 0.2));
}

TEST_CASE("Drift moves each of the resonator's partials, differently left and right") {
    const std::string edits = "resonator=string resonator_decay=30 resonator_damping=0 rack_rate=2 ";
    const RenderResult still = renderHeldNote(makeStruckPatch(edits), 69, 4800);
    CHECK(still.left == still.right);
    const RenderResult drifting = renderHeldNote(makeStruckPatch(edits + "resonator_drift=1"), 69, 3 * 48000);
    const auto trackLevelDb = [](const Samples& samples, double frequencyHz) {
        Samples levels;
        for (int step = 0; step < 29; ++step)
            levels.push_back(static_cast<float>(
                0.2 * step + 20.0 * std::log10(std::abs(
                                        measurePartial(samples, frequencyHz, 0.1 * step, 0.02, 48000.0)))));
        return levels;
    };
    const Samples fundamental = trackLevelDb(drifting.left, 440.0);
    CHECK(computeStdDev(fundamental) > 1.5);
    CHECK(computeCorrelation(fundamental, trackLevelDb(drifting.left, 880.0)) < 0.8);
    CHECK(computeCorrelation(fundamental, trackLevelDb(drifting.right, 440.0)) < 0.8);
}

TEST_CASE("The effect's resonator rings at its pitch, or at the latest note") {
    const auto ring = [](const std::string& edits, std::optional<int> note) {
        TestHost host(makeEffectPatch("resonator=tube resonator_pitch=300 " + edits));
        host.input = [](int, double seconds) { return std::lround(seconds * 48000.0) == 9600 ? 1.0F : 0.0F; };
        if (note)
            host.sendNoteOn(*note);
        host.renderSeconds(0.25);
        return PowerSpectrum(host.renderSamples(16384).left, 48000.0).getCentroidHz(100.0, 600.0);
    };
    CHECK_THAT(ring("", 69), within(300.0, 0.3));
    CHECK_THAT(ring("resonator_keytrack=on", {}), within(300.0, 0.3));
    CHECK_THAT(ring("resonator_keytrack=on", 69), within(440.0, 0.3));
    CHECK_THAT(ring("resonator_keytrack=on notes=scale notes_density=1 notes_low=60 notes_high=60", {}),
               within(midiNoteToHz(60), 0.3));
}

TEST_CASE("White and pink noise come out of the resonator within 6 dB of their level", "[slow]") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    Random random(static_cast<std::uint32_t>(sampleRate));
    for (int trial = 0; trial < 12 * getStressFactor(); ++trial) {
        const double decaySeconds = 0.02 * std::pow(1500.0, random.nextFloat());
        const std::string edits = std::string("resonator=") + resonatorKinds[trial % 6] +
                                  " resonator_decay=" + std::to_string(decaySeconds) + " resonator_pitch=" +
                                  std::to_string(30.0 * std::pow(140.0, random.nextFloat())) +
                                  " resonator_damping=" + std::to_string(random.nextFloat()) +
                                  " resonator_position=" + std::to_string(random.nextFloat());
        INFO(edits << " at " << sampleRate);
        const double seconds = 0.5 + 0.3 * decaySeconds;
        CHECK_THAT(measureResonatorGainDb(edits,
                                          trial / 6 % 2 == 0 ? makeNoiseInput(trial)
                                                             : makePinkNoiseInput(trial, sampleRate),
                                          0.5 * seconds, seconds, sampleRate),
                   within(0.0, 6.0));
    }
}

TEST_CASE("A held tone on a partial comes out of the resonator at most 12 dB louder, and undistorted") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    const std::string edits =
        GENERATE("resonator=string resonator_decay=30", "resonator=bell resonator_decay=2",
                 "resonator=bar resonator_decay=0.02");
    const double frequencyHz = GENERATE(55.0, 3520.0);
    INFO(edits << " at " << frequencyHz << " Hz and " << sampleRate);
    TestHost host(makeEffectPatch(edits + " resonator_pitch=" + std::to_string(frequencyHz)),
                  {.sampleRate = sampleRate});
    host.input = makeSineInput(frequencyHz, 0.1);
    const Samples onset = host.renderSeconds(0.5).left, held = host.renderSeconds(0.4).left;
    CHECK(20.0 * std::log10(measurePeak(onset + held) / 0.1) < 12.0);
    CHECK(measurePeak(held) > 0.05);
    CHECK(PowerSpectrum(held, sampleRate).getInharmonicRatioDb(frequencyHz) < -45.0);
}

TEST_CASE("No setting or modulation of the resonator gives NaN, runaway or a peak 12 dB above its input's",
          "[slow]") {
    for (int seed = 0; seed < 45 * getStressFactor(); ++seed) {
        Random random(seed);
        const double sampleRate = commonSampleRates[seed % 3];
        Patch patch =
            makeEffectPatch("lane1_rate=100 lane2_rate=7 lane2_curve=step lane3_rate=0.7 resonator=string");
        TestHost host(patch, {.sampleRate = sampleRate, .blockSize = 1 + random.nextInt(700)});
        INFO("seed " << seed);
        for (int step = 0; step < 4; ++step) {
            for (const ParameterSpec& spec : patch.getTable().getSpecs()) {
                if (spec.section != Section::resonator || random.nextOneIn(3))
                    continue;
                patch.values[spec.id] = spec.fromNormalised(
                    random.nextOneIn(3) ? static_cast<float>(random.nextInt(2)) : random.nextFloat());
                if (spec.isRoutable && random.nextOneIn(4))
                    patch.connectRoute(random.nextInt(4), {getLaneSource(random.nextInt(3)), spec.id},
                                       2.0F * random.nextFloat() - 1.0F);
            }
            // An equal-power mix of two signals in phase is louder than either, so test the wet one.
            patch.disconnectRoutesTo(Param::resonatorMix);
            patch.values[Param::resonatorMix] = 1.0F;
            host.setPatch(patch);
            const double noteHz = std::min(patch.values[Param::resonatorPitch] *
                                               std::exp2(patch.values[Param::resonatorTune] / 12.0),
                                           20000.0);
            const auto square = [sine = makeSineInput(noteHz)](int channel, double seconds) {
                return std::copysign(0.5F, sine(channel, seconds));
            };
            const std::array<std::function<float(int, double)>, 4> inputs{
                makeSineInput(noteHz), square, makeNoiseInput(seed), [](int, double) { return 0.5F; }};
            host.input = inputs[random.nextInt(4)];
            const RenderResult result = host.renderSeconds(0.1);
            REQUIRE(20.0 * std::log10(measurePeak(result.left + result.right) / 0.5) < 12.0);
            // A runaway would hold the output at the clipper's bound, or leave it silent.
            if (step == 3) {
                host.applyEdits("resonator=string resonator_mix=1 resonator_decay=0.2 resonator_tune=0 "
                                "resonator_drift=0 resonator_position=0.3  "
                                "resonator_pitch=220");
                host.patch.routes = {};
                host.setPatch(host.patch);
                host.input = makeSineInput(220.0);
                host.renderSeconds(1.6);
                REQUIRE_THAT(measureRmsDb(host.renderSeconds(0.1).left), within(-9.0, 6.0));
            }
        }
    }
}

TEST_CASE("A glide of the resonator does not click") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    const int interval = GENERATE(-24, 12);
    TestHost host(
        makeStruckPatch("resonator=bar resonator_decay=30 resonator_damping=1 play=legato glide=0.05"),
        {.sampleRate = sampleRate});
    host.sendNoteOn(57, 1);
    host.renderSeconds(0.1);
    const Samples beforeChange = host.renderSeconds(0.1).left;
    host.sendNoteOn(57 + interval);
    const Samples duringChange = host.renderSeconds(0.06).left;
    const Samples afterChange = host.renderSeconds(0.1).left;
    CHECK_THAT(measureRmsDb(afterChange), within(measureRmsDb(beforeChange), 1.5));
    CHECK(measureClickRatio(beforeChange, duringChange, afterChange) < 1.2);
}

TEST_CASE("The resonator's output is the same at any block size") {
    const auto render = [](int blockSize) {
        TestHost host(makeEffectPatch("resonator=bell resonator_drift=0.5 lane1:resonator_pitch:0.05"),
                      {.blockSize = blockSize});
        host.input = makeSineInput(220.0, 0.2);
        return host.renderSeconds(0.3).left;
    };
    const Samples expected = render(256);
    for (const int blockSize : {1, 37, 4096})
        CHECK(measureRmsDb(subtractSamples(render(blockSize), expected)) < measureRmsDb(expected) - 100.0);
}

} // namespace octadrift::test
