#include "Plugin/Host/TransportFollower.h"

#include <algorithm>

namespace octadrift {
namespace {

/// Larger than any host's rounding error.
constexpr double jumpThresholdSeconds = 0.02;
/// The resolution to which Ardour rounds its beats. Another host's is assumed to be the same after
/// `minConsistentReportCount` reports on this grid, if none has been off it.
constexpr double ticksPerBeat = 1920.0;
constexpr int minConsistentReportCount = 8;
/// Between the largest error of rounding to a sample, 0.5, and an offset of one sample.
constexpr double minOffsetSamples = 0.75;
/// An error that repeats to within this many samples is a real offset.
constexpr double repeatToleranceSamples = 0.01;
constexpr double tickTolerance = 0.01;
/// A bar's end minus this margin is still inside that bar.
constexpr double barEndMarginBeats = 0.01;

} // namespace

bool TransportFollower::OffsetDetector::isSignificant(double errorSeconds, double samplePeriod) {
    repeatCount =
        std::abs(errorSeconds - lastError) < repeatToleranceSamples * samplePeriod ? repeatCount + 1 : 0;
    lastError = errorSeconds;
    if (repeatCount < minConsistentReportCount)
        return std::abs(errorSeconds) > jumpThresholdSeconds;
    repeatCount = 0;
    return std::abs(errorSeconds) > minOffsetSamples * samplePeriod;
}

void TransportFollower::restart() {
    // An LV2 host reports its position only on a change, so its previous report is still valid.
    if (!hasHostPosition)
        clock.locate(0.0, 0.0);
    else if (stoppedPosition)
        clock.locate(stoppedPosition->seconds, stoppedPosition->beats);
    secondsDetector = beatsDetector = {};
    needsPosition = true;
}

void TransportFollower::wrapLoop(double loopBeats) {
    const TransportPosition current = clock.getSongPosition();
    const double period = clock.getSamplePeriod();
    const TransportPosition wrapped =
        current.offsetBySeconds(-std::round(loopBeats / current.beatsPerSecond / period) * period);
    clock.locate(wrapped.seconds, wrapped.beats);
    hasWrapped = true;
}

std::optional<TransportPosition> TransportFollower::getStoppedPosition() const {
    if (!stoppedPosition)
        return std::nullopt;
    return TransportPosition{stoppedPosition->seconds, stoppedPosition->beats,
                             clock.getSongPosition().beatsPerSecond};
}

bool TransportFollower::haveSecondsJumped(double hostSeconds) {
    const double period = clock.getSamplePeriod();
    const double error = hostSeconds - (stoppedPosition ? *stoppedPosition : clock.getSongPosition()).seconds;
    // Decide from a single report if the host will not repeat it, or if the reference is a stopped or wrapped
    // position.
    if (traits.reportsOnlyChanges || stoppedPosition || hasWrapped)
        return std::abs(error) > minOffsetSamples * period;
    return secondsDetector.isSignificant(error, period);
}

/// Returns the reported beats without the host's rounding error, which would otherwise depend on where
/// playback started.
double TransportFollower::removeRounding(const TransportPosition& reported) {
    const double constantTempoBeats = reported.seconds * reported.beatsPerSecond;
    if (reported.hasConstantTempo())
        return constantTempoBeats;
    const bool isOnTick = std::abs(std::remainder(reported.beats * ticksPerBeat, 1.0)) < tickTolerance;
    tickAlignedReportCount = isOnTick && tickAlignedReportCount >= 0
                                 ? std::min(tickAlignedReportCount + 1, minConsistentReportCount)
                                 : -1;
    if (!traits.isArdour && tickAlignedReportCount < minConsistentReportCount)
        return reported.beats;
    // At one tempo, beats minus `constantTempoBeats` is constant, so its mean removes the rounding error.
    meanOffset += (reported.beats - constantTempoBeats - meanOffset) / ++offsetCount;
    return constantTempoBeats + std::round(meanOffset * ticksPerBeat) / ticksPerBeat;
}

void TransportFollower::updatePlayState(bool isPlaying) {
    needsPosition = needsPosition || (isPlaying && !clock.isPlaying());
    clock.setPlaying(isPlaying);
    if (isPlaying)
        stoppedPosition.reset();
}

void TransportFollower::applyJump(const TransportPosition& current, const TransportPosition& expected,
                                  double beatErrorSeconds) {
    // `wrapLoop` estimates the position to the nearest sample, and the host may round it differently.
    const bool confirmsWrap = hasWrapped && !needsPosition &&
                              std::abs(beatErrorSeconds) <= jumpThresholdSeconds &&
                              std::abs(current.seconds - expected.seconds) <= jumpThresholdSeconds;
    if (confirmsWrap)
        clock.correctPosition(current.seconds, current.beats);
    else
        clock.locate(current.seconds, current.beats);
}

bool TransportFollower::shouldCorrectBeats(double errorSeconds, bool hasTempoChanged) {
    if (stoppedPosition || std::abs(errorSeconds) <= 1e-9)
        return false;
    const bool isAveraged = offsetCount > 0;
    return hasTempoChanged || isAveraged || traits.reportsOnlyChanges ||
           beatsDetector.isSignificant(errorSeconds, clock.getSamplePeriod());
}

void TransportFollower::applyReport(const HostPosition& report, double fallbackBpm) {
    HostPosition host = report.getSanitised();
    hostBpm = host.bpm ? host.bpm : hostBpm;
    const double previousTempo = clock.getSongPosition().beatsPerSecond;
    clock.setTempo(hostBpm.value_or(fallbackBpm));
    updatePlayState(host.isPlaying.value_or(clock.isPlaying()));

    const TransportPosition expected = stoppedPosition ? *stoppedPosition : clock.getSongPosition();
    const double tempo = clock.getSongPosition().beatsPerSecond;
    const bool hasTempoChanged = tempo != previousTempo;
    // In VST3 pre-roll, beats count up to 0 while seconds stay at 0.
    if (host.beats && *host.beats < 0.0 && host.seconds == 0.0)
        host.seconds = *host.beats / tempo;
    const bool hasSecondsJump = host.seconds && haveSecondsJumped(*host.seconds);
    if (!host.beats)
        host.beats = estimator.estimateBeats(host, needsPosition || hasSecondsJump);
    if (!host.seconds && !host.beats)
        return;

    const double beatError = (host.beats.value_or(expected.beats) - expected.beats) / tempo;
    const bool hasJumped = needsPosition || hasSecondsJump || std::abs(beatError) > jumpThresholdSeconds;
    // If seconds or beats are missing, estimate them from the other and the tempo.
    TransportPosition current{
        hasJumped ? host.seconds.value_or(host.beats.value_or(0.0) / tempo) : expected.seconds, 0.0, tempo};
    current.beats = host.beats.value_or(hasJumped ? current.seconds * tempo : expected.beats);
    // Restart `meanOffset` if the offset may have changed. Rounding explains an error of up to two ticks.
    if (hasJumped || hasTempoChanged || std::abs(beatError * tempo) > 2.0 / ticksPerBeat)
        offsetCount = 0;
    current.beats = host.beats ? removeRounding(current) : current.beats;

    if (hasJumped)
        applyJump(current, expected, beatError);
    else if (shouldCorrectBeats((current.beats - expected.beats) / tempo, hasTempoChanged))
        clock.correctBeats(current.beats);

    if (!clock.isPlaying())
        stoppedPosition = current;
    updateBars(host, current.beats, clock.isPlaying() && !hasJumped);
    needsPosition = hasWrapped = false;
    hasHostPosition = true;
}

void TransportFollower::updateBars(const HostPosition& host, double beat, bool isContinuous) {
    if (!host.beatsPerBar)
        return;
    BarTracker::Report report{beat, *host.beatsPerBar, std::nullopt, std::nullopt, isContinuous};
    if (host.bar)
        report.index = static_cast<int>(*host.bar);
    if (host.beatInBar) {
        // Round to a 32nd note, which removes the rounding error of the two positions.
        report.startBeat = std::round((beat - *host.beatInBar) * 8.0) / 8.0;
    } else if (host.barStart && traits.isArdour) {
        // Ardour numbers the first bar 0 or 1, depending on its version.
        const auto number = static_cast<int>(*host.barStart / 4.0);
        if (!firstBarNumber || (beat >= 0.0 && beat < report.lengthBeats - barEndMarginBeats))
            firstBarNumber =
                std::clamp(number - Bar{0, 0.0, report.lengthBeats}.extrapolateTo(beat).index, 0, 1);
        report.index = number - *firstBarNumber;
        // Ardour reports no bar start. If the bar has just changed, assume it is the latest 16th note.
        if (lastBarNumber == number - 1 && isContinuous)
            report.startBeat = std::floor(beat * 4.0 + 0.01) / 4.0;
        lastBarNumber = number;
    } else if (host.barStart && *host.barStart <= beat + 0.001 &&
               *host.barStart > beat - report.lengthBeats) {
        report.startBeat = host.barStart;
    }
    // A host may round the beat to one side of a bar line, and the bar to the other.
    if (report.startBeat)
        report.beat =
            std::clamp(beat, *report.startBeat, *report.startBeat + report.lengthBeats - barEndMarginBeats);
    if (beat >= 0.0)
        barTracker.applyReport(report);
    clock.setBars(barTracker.getGrid());
}

} // namespace octadrift
