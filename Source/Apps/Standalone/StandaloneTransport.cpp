#include "Apps/Standalone/StandaloneTransport.h"

namespace octadrift {

StandaloneTransport::Block StandaloneTransport::beginBlock(const TransportPosition& current) {
    Block block;
    block.position.isPlaying = isPlaying();
    std::optional<TransportPosition> reported = stoppedPosition;
    if (const double beat = requestedBeat.exchange(-1.0); beat >= 0.0) {
        reported = {beat / current.beatsPerSecond, beat, current.beatsPerSecond};
        block.seekSeconds = reported->seconds;
    }
    stoppedPosition =
        block.position.isPlaying == true ? std::nullopt : std::optional(reported.value_or(current));
    if (stoppedPosition)
        reported = stoppedPosition;
    if (reported) {
        block.position.beats = reported->beats;
        block.position.seconds = reported->seconds;
    }
    return block;
}

} // namespace octadrift
