#include "Engine/Modulation/Lane.h"

#include "Dsp/SignalMath.h"
#include "Noise/Blend.h"

#include <cstring>
#include <utility>

namespace octadrift {
namespace {

constexpr double batchSeconds = Lane::batchSize / Lane::pointsPerSecond;
constexpr double identityFadeSeconds = 0.032;
constexpr double relockDelaySeconds = 0.25;
constexpr float jumpFadePoints = 10.0F;

} // namespace

void Lane::restart(const TransportPosition& position, bool shouldFade) {
    // A control block often starts exactly on a point. The epsilon keeps rounding from changing the index.
    const std::int64_t index = floorToInt(position.seconds * pointsPerSecond + 1e-6);
    heldValues = lastValues;
    holdEndIndex = shouldFade ? std::optional(index + 2) : std::nullopt;
    fadeEndIndex = shouldFade ? std::optional(index + 2 + static_cast<int>(jumpFadePoints)) : std::nullopt;
    // Starting one batch early lets the lanes that modulate this one reach their values first.
    firstIndex = (floorDivide(index - 3, batchSize) - 1) * batchSize;
    storedCount = 0;
    outgoingCurve.reset();
    reader.clearCache();
    needsInitialising = true;
}

void Lane::startFade(double seconds, bool tracksSettings) {
    outgoingCurve = currentCurve;
    outgoingTracksSettings = tracksSettings;
    fadeProgress = 0.0F;
    fadeStep = static_cast<float>(batchSeconds / seconds);
}

/// Starts any crossfade that is due, and returns the settings that `currentCurve` should move to.
LaneSettings Lane::applySettings(const LaneSettings& target, double maxRelockSeconds) {
    constantRateBatchCount =
        currentCurve.settings.hasSameRate(target) ? std::min(constantRateBatchCount + 1, 1000) : 0;
    const bool hasNewIdentity = !currentCurve.settings.hasSameIdentity(target);
    const bool canRelock =
        !currentCurve.isLocked() && constantRateBatchCount * batchSeconds >= relockDelaySeconds;
    if (outgoingCurve && (hasNewIdentity || canRelock)) {
        // Only one crossfade runs at a time: speed up the current one, and defer the next.
        fadeStep = std::max(
            fadeStep,
            static_cast<float>(batchSeconds / (hasNewIdentity ? identityFadeSeconds : relockDelaySeconds)));
        return hasNewIdentity ? currentCurve.settings : target;
    }
    if (hasNewIdentity) {
        startFade(identityFadeSeconds, /*tracksSettings=*/false);
        currentCurve = {target};
    } else if (canRelock) {
        startFade(std::clamp(1.0 / target.getCellsPerSecond(), batchSeconds, maxRelockSeconds),
                  /*tracksSettings=*/true);
        currentCurve = {currentCurve.settings};
    }
    return target;
}

/// If `settings` differ from the curve's, updates `curve` and crossfades `batch` linearly into the new
/// curve's points.
void Lane::blendInto(LaneCurve& curve, const LaneSettings& settings, LanePoint to, Batch& batch) const {
    if (curve.settings == settings)
        return;

    curve = curve.continueWithSettings(settings, lastBatchEnd);
    Batch next;
    LaneReader::readUncached(curve, lastBatchEnd, to, getChannelCount(), next);
    for (int channel = 0; channel < getChannelCount(); ++channel)
        for (int i = 0; i < batchSize; ++i)
            batch[channel][i] =
                mixLinear(batch[channel][i], next[channel][i], static_cast<float>(i + 1) / batchSize);
}

void Lane::computeNextBatch(const LaneSettings& settings, const LanePoint& currentPoint,
                            double maxRelockSeconds) {
    const auto getLanePoint = [&](std::int64_t index) {
        return currentPoint.advancedBy(static_cast<double>(index) / pointsPerSecond -
                                       currentPoint.time.seconds);
    };
    if (needsInitialising) {
        currentCurve = {settings};
        lastBatchEnd = getLanePoint(firstIndex);
        stereoBatchCount = 0;
        needsInitialising = false;
    }
    if (outgoingCurve && fadeProgress >= 1.0F)
        outgoingCurve.reset();

    // Starting from `lastBatchEnd` absorbs a change of tempo or Offset with no discontinuity.
    const LanePoint to = getLanePoint(firstIndex + storedCount + batchSize);
    const LaneSettings next = applySettings(settings, maxRelockSeconds);
    const bool isSpread = next.noise.spread > 0.0F || currentCurve.settings.noise.spread > 0.0F ||
                          (outgoingCurve && outgoingCurve->settings.noise.spread > 0.0F) ||
                          (holdEndIndex && heldValues[0] != heldValues[1]);
    stereoBatchCount = isSpread ? capacity / batchSize : std::max(stereoBatchCount - 1, 0);

    Batch batch;
    reader.read(currentCurve, firstIndex + storedCount, lastBatchEnd, to, getChannelCount(), batch);
    blendInto(currentCurve, next, to, batch);
    if (outgoingCurve) {
        Batch outgoingBatch;
        LaneReader::readUncached(*outgoingCurve, lastBatchEnd, to, getChannelCount(), outgoingBatch);
        blendInto(*outgoingCurve, outgoingTracksSettings ? next : outgoingCurve->settings, to, outgoingBatch);
        for (int channel = 0; channel < getChannelCount(); ++channel)
            for (int i = 0; i < batchSize; ++i)
                batch[channel][i] =
                    mixLinear(outgoingBatch[channel][i], batch[channel][i],
                              smoothstep(fadeProgress + fadeStep * static_cast<float>(i + 1) / batchSize));
        fadeProgress += fadeStep;
    }
    lastBatchEnd = to;
    appendBatch(batch, next.hasDiscontinuities());
}

/// Stores `batch` with a delay of one point, so that `smoothEdges` can apply a centred three-point average.
void Lane::appendBatch(const Batch& batch, bool smoothEdges) {
    if (storedCount == capacity) {
        const auto dropOldest = [](auto& channels) {
            for (auto& channel : channels)
                std::copy(channel.begin() + batchSize, channel.begin() + capacity, channel.begin());
        };
        dropOldest(points);
        if (isFadingIn())
            dropOldest(unfadedPoints);
        firstIndex += batchSize;
        storedCount -= batchSize;
    }
    const std::int64_t index = firstIndex + storedCount;
    if (holdEndIndex && static_cast<float>(index - *holdEndIndex) > jumpFadePoints)
        holdEndIndex.reset();

    for (int channel = 0; channel < 2; ++channel) {
        const float* raw = batch[isStereo() ? channel : 0].data();
        float* out = points[channel].data() + storedCount;
        out[0] = recentPoints[channel][1];
        std::memcpy(out + 1, raw, (batchSize - 1) * sizeof(float));
        float previous = recentPoints[channel][0];
        if (smoothEdges) {
            for (int i = 0; i < batchSize; ++i) {
                const float current = out[i];
                out[i] = (previous + current + raw[i]) / 3.0F;
                previous = current;
            }
        }
        recentPoints[channel] = {raw[batchSize - 2], raw[batchSize - 1]};
        if (isFadingIn())
            std::copy_n(out, batchSize, unfadedPoints[channel].data() + storedCount);
        if (holdEndIndex)
            for (int i = 0; i < batchSize; ++i)
                out[i] =
                    mixLinear(heldValues[channel], out[i],
                              smoothstep(static_cast<float>(index + i - *holdEndIndex) / jumpFadePoints));
    }
    storedCount += batchSize;
}

double Lane::getBufferPosition(double seconds) const {
    return std::clamp(seconds * pointsPerSecond - static_cast<double>(firstIndex + 1), 0.0,
                      storedCount - 3.000001);
}

float Lane::endControlBlock(double seconds) {
    lastValues[0] = evaluateSpline(points[0].data(), getBufferPosition(seconds));
    lastValues[1] = isStereo() ? evaluateSpline(points[1].data(), getBufferPosition(seconds)) : lastValues[0];
    return lastValues[0];
}

float Lane::getUnfadedValue(double seconds) const {
    return evaluateSpline(unfadedPoints[0].data(), getBufferPosition(seconds));
}

void Lane::render(double firstSeconds, double samplePeriod, int channel, Signal& out, int count,
                  bool unfaded) const {
    fillSpline(out.getVaryingWritePointer(), (unfaded ? unfadedPoints : points)[channel].data(),
               getBufferPosition(firstSeconds), samplePeriod * pointsPerSecond, count);
}

} // namespace octadrift
