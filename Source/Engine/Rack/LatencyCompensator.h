#pragma once

#include "Dsp/SincDelayLine.h"
#include "Dsp/Smoother.h"
#include "Engine/Time/ControlBlock.h"

#include <span>

namespace octadrift {

/// Delay lines for the signals that run in parallel with a latency. It crossfades when that latency changes.
class LatencyCompensator {
public:
    explicit LatencyCompensator(int lineCount) : lines(static_cast<std::size_t>(lineCount)) {}

    void prepare(int maxDelaySamples);
    void clear();
    void clear(int line) { lines[line].clear(); }
    void beginControlBlock(int latencySamples, const ControlBlock& controlBlock);

    /// Appends to a line's history. Call it at zero latency too, so that the history exists when a latency
    /// starts.
    void write(int line, const float* samples, int count) { lines[line].write(samples, count); }
    /// Replaces `samples`, which are those of the latest `write`, with their delayed copy.
    void delay(int line, float* samples, int offset, int count) const;
    void writeAndDelay(int line, float* samples, int offset, int count) {
        write(line, samples, count);
        delay(line, samples, offset, count);
    }

    /// The histories of `leftLine` and the line after it.
    [[nodiscard]] std::span<const SincDelayLine, 2> getStereoHistory(int leftLine) const {
        return std::span(lines).subspan(leftLine).first<2>();
    }
    /// True if the latency is 0 and no crossfade is in progress.
    [[nodiscard]] bool isTransparent() const {
        return tapSamples[targetTap] == 0 && weightSignal.isConstantAt(static_cast<float>(targetTap));
    }

private:
    std::vector<SincDelayLine> lines;
    /// The latencies of two taps. A new latency goes to the tap that is silent, and `weight` moves to that
    /// tap.
    std::array<int, 2> tapSamples{};
    int targetTap = 0;
    Smoother weight; ///< Of the second tap.
    Signal weightSignal;
};

} // namespace octadrift
