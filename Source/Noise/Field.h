#pragma once

#include "Noise/Octave.h"
#include "Noise/Statistics.h"

namespace octadrift {

template <typename T>
using PerOctave = std::array<T, maxOctaves>;

/// The range of frequencies over which octaves after the first fade out, as ratios to the first octave's
/// frequency.
struct OctaveFade {
    double start = 1e30;
    double end = 2e30;

    bool operator==(const OctaveFade&) const = default;

    static OctaveFade fromSpeeds(double startSpeed, double endSpeed, double firstOctaveSpeed) {
        return {startSpeed / firstOctaveSpeed, endSpeed / firstOctaveSpeed};
    }
};

/// The noise for one set of settings: a pure function of position, with an expected mean of 0 and
/// an expected standard deviation of 1. Every buffer needs `vectorPadding` spare floats.
class Field {
public:
    explicit Field(const NoiseSettings& settings = {}, OctaveFade fade = {});

    /// Reads `count` points along `line`, which is in cells of the first octave.
    void read(const Line& line, float* out, int count) const { read(getOctaveLines(line), out, count); }
    /// Reads each octave along its own line, which is in that octave's cells.
    void read(const PerOctave<Line>& lines, float* out, int count) const;

    /// Scales `line`, in cells of the first octave, to the cells of each active octave.
    [[nodiscard]] PerOctave<Line> getOctaveLines(const Line& line) const;

    /// Mutes every octave but `octave`, which keeps its gain.
    void soloOctave(int octave);
    void applyGain(float gain);

    [[nodiscard]] int getOctaveCount() const { return activeOctaveCount; }
    [[nodiscard]] float getFirstOctaveGain() const { return octaves[0].gain; }
    /// The expected 95th percentile of the absolute slope, per cell of the first octave.
    [[nodiscard]] float getSlope95() const { return slope95; }

    /// The expected distribution of the values, before any `applyGain`.
    [[nodiscard]] Distribution computeDistribution() const;

private:
    // Only the first `activeOctaveCount` elements are initialised.
    PerOctave<Octave> octaves;
    PerOctave<float> means;
    int activeOctaveCount = 0;
    float bias = 0.0F; ///< Cancels the octaves' means.
    double frequencyRatio;
    float slope95 = 1.0F;
};

} // namespace octadrift
