#include "Engine/Rack/SpectralField.h"
#include "Support/TestHost.h"

#include <complex>
#include <numbers>

namespace octadrift::test {

namespace {

constexpr std::size_t collectedBandCount = 56;

SpectralField makeSpectralField(const std::string& edits) {
    return SpectralField::fromValues(Routing(makeEffectPatch(edits)), {});
}

Samples computeDrawnResponseDb(const SpectralField& field, double seconds, int channel = 0,
                               const FilterBank& bank = FilterBank(48000.0)) {
    const PartialValues response = field.computeFilter(bank, seconds, channel).computeResponseDb();
    return {response.begin(), response.end()};
}

/// The drawn response from 70 Hz to 14 kHz, at 100 unrelated times.
Samples collectGainsDb(const std::string& edits, int channel = 0, double sampleRate = 48000.0) {
    const SpectralField field = makeSpectralField(edits);
    const FilterBank bank(sampleRate);
    Samples gains;
    for (int step = 0; step < 100; ++step)
        gains =
            gains + slice(computeDrawnResponseDb(field, 7.0 * step, channel, bank), 5, collectedBandCount);
    return gains;
}

/// The power of `samples` from 20 Hz to 20 kHz, with or without the shelf of the K-weighting.
double measureWeightedPowerDb(const Samples& samples, double sampleRate, bool isKWeighted) {
    double power = 0.0;
    for (std::size_t start = 0; start + 8192 <= samples.size(); start += 2048) {
        const PowerSpectrum spectrum(slice(samples, start, 8192), sampleRate);
        power += spectrum.getBandPower(isKWeighted ? 50.0 : 20.0, 1500.0) +
                 (isKWeighted ? 2.5 : 1.0) * spectrum.getBandPower(1500.0, 20000.0);
    }
    return powerRatioToDb(power);
}

} // namespace

TEST_CASE("The spectral filter has no latency, and is transparent at a depth of 0") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    TestHost host(
        makeEffectPatch("spectral=on spectral_depth=0 spectral_mix=" + std::string(GENERATE("1", "0.5"))),
        {.sampleRate = sampleRate});
    TestHost dryHost(makeEffectPatch(), {.sampleRate = sampleRate});
    host.input = dryHost.input = makeNoiseInput(1);
    CHECK(host.getLatencySamples() == 0);
    CHECK(measurePeak(subtractSamples(host.renderSeconds(0.1).left, dryHost.renderSeconds(0.1).left)) < 1e-6);
}

TEST_CASE("The spectral filter's drawn response is the measured one within 1.5 dB") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    const std::string edits =
        "spectral=on spectral_rate=0.01 " +
        std::string(GENERATE("", "spectral_depth=24 spectral_detail=3 spectral_mix=0.7"));
    TestHost host(makeEffectPatch(edits), {.sampleRate = sampleRate, .startSeconds = 30.0});
    host.input = [](int, double seconds) { return seconds == 0.0 ? 1.0F : 0.0F; };
    const RenderResult impulseResponse = host.renderSeconds(0.6);
    for (int channel = 0; channel < 2; ++channel) {

        const Samples drawn =
            computeDrawnResponseDb(makeSpectralField(edits), 30.0, channel, FilterBank(sampleRate));
        CHECK(measurePeak(drawn) > 4.0);
        for (int band = 0; band < FilterBank::bandCount; band += 3) {
            const double frequencyHz = FilterBank::getFrequencyHz(band);
            const std::complex<double> rotation =
                std::polar(1.0, 2.0 * std::numbers::pi * frequencyHz / sampleRate);
            std::complex<double> sum;
            for (const double sample : channel == 0 ? impulseResponse.left : impulseResponse.right)
                sum = sum * rotation + sample;
            INFO(edits << " at " << frequencyHz << " Hz and " << sampleRate);
            CHECK_THAT(20.0 * std::log10(std::abs(sum)), within(drawn[band], 1.5));
        }
    }
}

TEST_CASE("95% of the spectral filter's gains lie within its depth") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    const double depthDb = GENERATE(3.0, 9.0, 24.0);
    for (const std::string edits :
         {"spectral_detail=0.25", "spectral_detail=1", "spectral_octaves=4", "spectral_detail=3"}) {
        INFO(edits << " at " << depthDb);
        const double fraction =
            computePercentile(
                collectGainsDb(edits + " spectral_depth=" + std::to_string(depthDb), 0, sampleRate), 0.95) /
            depthDb;
        CHECK(fraction <= 1.0);
        // The finest comb is at the limit of the bands, which fill its notches.
        CHECK(fraction > (edits == "spectral_detail=3" ? 0.6 : 0.85));
    }
}

TEST_CASE("Detail is the number of the spectral filter's peaks in an octave, and Octaves adds finer ones") {
    const auto countPeaksPerOctave = [](const std::string& edits) {
        const Samples gains = collectGainsDb(edits);
        int peakCount = 0;
        for (std::size_t index = 0; index < gains.size(); ++index)
            peakCount += index % collectedBandCount > 0 && (index + 1) % collectedBandCount > 0 &&
                                 gains[index] > std::max(gains[index - 1], gains[index + 1])
                             ? 1
                             : 0;
        return peakCount / (100.0 * (collectedBandCount - 2) * FilterBank::octavesPerBand);
    };
    for (const double detail : {0.5, 1.0, 3.0})
        CHECK_THAT(countPeaksPerOctave("spectral_octaves=1 spectral_detail=" + std::to_string(detail)) /
                       detail,
                   within(1.0, 0.2));
    CHECK(countPeaksPerOctave("spectral_octaves=4") > 1.4 * countPeaksPerOctave("spectral_octaves=1"));
}

TEST_CASE("Shift and Flow move the spectral field along frequency, and Spread separates its channels") {
    // 0.945 octaves are 7 bands.
    const Samples still = computeDrawnResponseDb(makeSpectralField("spectral_rate=0.01"), 2.0);
    for (const std::string edits : {"spectral_shift=0.945", "spectral_flow=0.4725"})
        CHECK(computeCorrelation(
                  slice(still, 8, 44),
                  slice(computeDrawnResponseDb(makeSpectralField("spectral_rate=0.01 " + edits), 2.0), 15,
                        44)) > 0.99);
    const auto correlateChannels = [](const std::string& edits) {
        return computeCorrelation(collectGainsDb(edits, 0), collectGainsDb(edits, 1));
    };
    CHECK(correlateChannels("spectral_spread=0") > 0.9999);
    CHECK(correlateChannels("spectral_spread=1") < 0.2);
}

TEST_CASE("Pink noise keeps its loudness within 2 dB through the spectral filter", "[slow]") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    for (int seed = 0; seed < 6 * getStressFactor(); ++seed) {
        const std::string edits = std::string("spectral=on spectral_seed=") + std::to_string(seed) +
                                  " spectral_depth=" + (seed % 2 == 0 ? "9" : "24") +
                                  " spectral_detail=" + std::array{"0.25", "1", "3"}[seed % 3];
        INFO(edits << " at " << sampleRate);
        TestHost host(makeEffectPatch(edits), {.sampleRate = sampleRate}),
            dryHost(makeEffectPatch(), {.sampleRate = sampleRate});
        host.input = dryHost.input = makePinkNoiseInput(seed, sampleRate);
        const Samples wet = host.renderSeconds(1.5).left, dry = dryHost.renderSeconds(1.5).left;
        for (const bool isKWeighted : {false, true})
            CHECK_THAT(measureWeightedPowerDb(wet, sampleRate, isKWeighted),
                       within(measureWeightedPowerDb(dry, sampleRate, isKWeighted), 2.0));
    }
}

TEST_CASE("The spectral filter gives a sine no sidebands beyond 200 Hz above -80 dB") {
    const double sampleRate = GENERATE(from_range(commonSampleRates));
    const double frequencyHz = GENERATE(100.0, 1000.0, 9000.0);
    TestHost host(makeEffectPatch("spectral=on spectral_depth=" + std::string(GENERATE("9", "24"))),
                  {.sampleRate = sampleRate});
    host.input = makeSineInput(frequencyHz, 0.1);
    host.renderSeconds(0.3);
    const PowerSpectrum spectrum(host.renderSeconds(0.4).left, sampleRate);
    const double sidebandPower =
        spectrum.getBandPower(frequencyHz + 200.0, 22000.0) +
        (frequencyHz > 200.0 ? spectrum.getBandPower(0.0, frequencyHz - 200.0) : 0.0);
    INFO(frequencyHz << " Hz at " << sampleRate);
    CHECK(powerRatioToDb(sidebandPower / spectrum.getPowerAt(frequencyHz)) < -80.0);
}

TEST_CASE("The spectral filter's output is the same at any block size") {
    const auto render = [](int blockSize) {
        TestHost host(makeEffectPatch("spectral=on spectral_rate=5 lane1:spectral_shift:0.2"),
                      {.blockSize = blockSize});
        host.input = makeNoiseInput(1);
        return host.renderSeconds(0.2).left;
    };
    const Samples expected = render(256);
    for (const int blockSize : {1, 37, 4096})
        CHECK(measureRmsDb(subtractSamples(render(blockSize), expected)) < measureRmsDb(expected) - 100.0);
}

} // namespace octadrift::test
