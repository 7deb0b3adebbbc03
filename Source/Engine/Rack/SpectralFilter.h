#pragma once

#include "Engine/Rack/InsertEffect.h"
#include "Engine/Rack/SpectralField.h"

#include <memory>

namespace octadrift {

/// Filters the signal by a SpectralField.
class SpectralFilter final : public InsertEffect {
public:
    SpectralFilter() : InsertEffect(Param::spectral, {}) {}

    void prepare(double sampleRate) override { bank = std::make_unique<FilterBank>(sampleRate); }

private:
    struct Channel {
        SpectralField::Filter target{};
        /// The two stages that smooth the weights between readings of the field, and through a jump.
        PartialValues firstStage{}, weights{};
        SmoothedValue directGain;
        ModeBank bands;
        float previousSample = 0.0F;
    };

    Tail updateParameters(const ModuleContext& context, bool skipSmoothing) override;
    void render(StereoBuffer& audio, int offset, int count) override;
    void resetState() override { channels = {}; }

    std::unique_ptr<FilterBank> bank;
    std::array<Channel, 2> channels;
};

} // namespace octadrift
