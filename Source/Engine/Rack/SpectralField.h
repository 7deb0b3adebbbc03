#pragma once

#include "Dsp/FilterBank.h"
#include "Engine/Modulation/Routing.h"

namespace octadrift {

/// The spectral filter as a pure function of the song position: fractal noise over log frequency and time.
/// The engine renders it, and the editor draws it.
struct SpectralField {
    std::uint32_t seed = 0;
    float depthDb = 0.0F;
    float detail = 1.0F, octaves = 1.0F;
    float rateHz = 0.0F;
    double flowCellsPerSecond = 0.0;
    float shiftOctaves = 0.0F;
    float spread = 0.0F;
    float mix = 1.0F;

    static SpectralField fromValues(const Routing& routing, const SourceValues& sources);

    bool operator==(const SpectralField&) const = default;

    /// The filter at one instant, with its make-up gain and Mix.
    struct Filter {
        float directGain;
        FilterBank::Design design; ///< Its response includes `directGain`.

        [[nodiscard]] PartialValues computeResponseDb() const;
    };
    [[nodiscard]] Filter computeFilter(const FilterBank& bank, double seconds, int channel) const;

private:
    [[nodiscard]] PartialValues computeGainsDb(double seconds, int channel) const;
};

} // namespace octadrift
