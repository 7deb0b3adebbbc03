#pragma once

#include "Presets/FactoryPresets.h"
#include "Support/TestHost.h"

#include <cmath>
#include <functional>

// Shared by the tests of the jobs in docs/jobs.md.
namespace octadrift::test {

inline Patch getJobPatch(Product product, const char* name) {
    const Document document = findFactoryPreset(name).value_or(Document());
    REQUIRE((document.info.name == name && document.patch.product == product));
    return document.patch;
}

inline RenderResult renderThroughPreset(const char* name, const std::function<float(int, double)>& input,
                                        double seconds, const HostSetup& setup = {}) {
    TestHost host(getJobPatch(Product::fx, name), setup);
    host.input = input;
    return host.renderSeconds(seconds);
}

/// Applies `measure` to each consecutive 100 ms window of 48 kHz `audio`.
inline Samples measureWindows(const Samples& audio, const std::function<double(const Samples&)>& measure) {
    Samples values;
    for (std::size_t start = 0; start + 4800 <= audio.size(); start += 4800)
        values.push_back(static_cast<float>(measure(slice(audio, start, 4800))));
    return values;
}

/// Returns log2 of the spectral centroid in Hz, so that differences are in octaves.
inline double measureBrightness(const Samples& audio) {
    return std::log2(PowerSpectrum(audio, 48000).getCentroidHz(20, 20000));
}

} // namespace octadrift::test
