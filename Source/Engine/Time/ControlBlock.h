#pragma once

#include "Engine/Time/TransportPosition.h"

#include <cstdint>
#include <optional>

namespace octadrift {

/// A range of the song that is rendered as a seamless loop.
struct LoopRange {
    double startSeconds, lengthSeconds;
};

/// One control-rate interval of up to `maxControlBlockSize` samples. Control blocks are aligned to the song
/// position, so the output does not depend on the host's block size.
struct ControlBlock {
    int sampleCount = 0;
    int fullSampleCount = 0; ///< The first block after a jump may be shorter.
    std::int64_t index = 0;
    double sampleRate = 48000.0;
    double samplePeriod = 1.0 / 48000.0;
    float smoothingRate = 0.0F;   ///< For `Smoother::advanceTowards`.
    TransportPosition song, free; ///< At the first sample.
    bool isFirst = true;          ///< No block precedes this one, so no value needs a fade.
    bool hasPatchChanged = true;  ///< The smoothed patch differs from the previous block's.
    bool hasJumped = false;

    bool isPlaying = true;
    std::optional<LoopRange> renderLoop; ///< Set only in the render of a loop.

    /// True if values that derive from the patch must be computed again.
    [[nodiscard]] bool needsPatchUpdate() const { return hasPatchChanged || isFirst; }
    [[nodiscard]] double getDurationSeconds() const { return sampleCount * samplePeriod; }
};

} // namespace octadrift
