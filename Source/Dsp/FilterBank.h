#pragma once

#include "Dsp/ModeBank.h"

namespace octadrift {

/// A graphic equaliser that runs on a ModeBank: its input, plus a weighted sum of fixed band-pass filters
/// that are evenly spaced in octaves. Only the weights change, so it is stable and has no latency.
///
/// The real part of a causal filter's response determines the rest. So weights that give the real part of a
/// minimum-phase response give its magnitude too, as far as the bands can resolve it.
class FilterBank {
public:
    static constexpr int bandCount = maxPartialCount;
    static constexpr float lowestHz = 48.0F;
    static constexpr float octavesPerBand = 0.135F;

    struct Design {
        /// For `ModeBank::setOutputGains`. The bank's input must be the sum of two consecutive samples.
        PartialValues weights;
        /// The exact response of the input plus the bands, at each band's frequency.
        PartialValues re, im;
    };

    explicit FilterBank(double sampleRate);

    static double getFrequencyHz(int band);
    /// The bands from this index on are too near Nyquist, and have no effect.
    [[nodiscard]] int getActiveBandCount() const { return modes.count; }
    /// With output gains of 0.
    [[nodiscard]] const ModeCoefficients& getModes() const { return modes; }

    /// Approximates `gainsDb`, which should fall to 0 at both ends.
    [[nodiscard]] Design computeDesign(const PartialValues& gainsDb) const;

    using Matrix = std::array<PartialValues, bandCount>; ///< A list of columns.
    /// Each maps the real part of the bands' summed response to another quantity.
    struct Matrices {
        Matrix toWeights, toImaginary;
    };

private:
    ModeCoefficients modes{};
    Matrices matrices{};
};

} // namespace octadrift
