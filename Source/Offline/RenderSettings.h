#pragma once

#include "Engine/Snapshot.h"
#include "Engine/Time/BarGrid.h"
#include "Model/Document.h"
#include "Offline/TempoMap.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

inline constexpr double maxRenderSeconds = 24.0 * 3600.0;
inline constexpr double defaultRenderSeconds = 4.0;

/// Linear automation of one parameter over `timeRange`, in song seconds, or by default over the render's
/// length.
struct Ramp {
    Param id;
    float startValue, endValue;
    std::optional<juce::Range<double>> timeRange{};
};

/// A patch, the range of the song to render, and the sample rate and block size.
struct RenderSettings {
    Document document;
    std::vector<Ramp> ramps; ///< In order of start time.
    double startSeconds = 0.0;
    std::optional<double> startBeats;    ///< The beat at `startSeconds`, if the tempo changed earlier.
    std::optional<double> lengthSeconds; ///< If unset, each export has its own default.
    TempoMap tempoMap;                   ///< Time 0 is `startSeconds`.
    /// The first bar in each time signature, in beats from the first sample.
    std::vector<Bar> signatures{Bar{}};
    double sampleRate = 48000.0;
    int blockSize = 256;
    /// The clocks and live sources at the first sample, for an export of the curve that the editor displays.
    std::optional<Snapshot> resumeSnapshot;
    std::optional<LoopRange> loop{}; ///< Set by the renderer of a seamless loop.

    /// True if the document has a hosted plug-in that is on at some time.
    [[nodiscard]] bool usesHostedPlugin() const {
        return document.info.plugin && (document.patch.values.as<bool>(Param::plugin) ||
                                        std::ranges::count(ramps, Param::plugin, &Ramp::id) > 0);
    }
    [[nodiscard]] std::int64_t toSamples(double durationSeconds) const {
        return std::llround(durationSeconds * sampleRate);
    }
};

/// Disables the audio modules and bypass, to save time in an export that has no audio.
void disableAudioModules(ParameterValues& values);

} // namespace octadrift
