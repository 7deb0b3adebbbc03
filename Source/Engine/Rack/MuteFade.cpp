#include "Engine/Rack/MuteFade.h"

#include "Noise/Blend.h"

#include <algorithm>

namespace octadrift {

void MuteFade::jumpTo(bool isMuted) {
    fadeProgress = isMuted ? 0.0F : 1.0F;
    isFalling = false;
    gain.setConstant(fadeProgress);
}

void MuteFade::advance(const ControlBlock& controlBlock, bool isMuted) {
    if (isMuted && controlBlock.isFirst)
        fadeProgress = 0.0F;
    // The gain stays at 0 for one full control block before it rises.
    if (gain.isConstantAt(0.0F))
        isFalling = false;
    const float target = isFalling || isMuted ? 0.0F : 1.0F;
    if (fadeProgress == target)
        return gain.setConstant(target);

    const auto maxStep = static_cast<float>(controlBlock.samplePeriod / fadeSeconds);
    float* samples = gain.getVaryingWritePointer();
    for (int i = 0; i < controlBlock.sampleCount; ++i) {
        fadeProgress = std::clamp(target, fadeProgress - maxStep, fadeProgress + maxStep);
        samples[i] = smoothstep(fadeProgress);
    }
    std::fill_n(samples + controlBlock.sampleCount, vectorPadding, 0.0F);
}

} // namespace octadrift
