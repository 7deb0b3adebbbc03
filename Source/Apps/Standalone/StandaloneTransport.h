#pragma once

#include "Engine/Time/TransportPosition.h"
#include "Plugin/Host/HostPosition.h"

#include <atomic>

namespace octadrift {

/// The song position of the standalone app, which has no host to supply one. It starts out playing.
class StandaloneTransport {
public:
    /// These three are for any thread.
    void setPlaying(bool shouldPlay) { isPlayRequested = shouldPlay; }
    [[nodiscard]] bool isPlaying() const { return isPlayRequested; }
    void seek(double beat) { requestedBeat = beat; }

    struct Block {
        HostPosition position;
        std::optional<double> seekSeconds; ///< Set if the block starts at a requested position.
    };
    /// Applies the pending requests. `current` is the engine's position. Call once per block, on the audio
    /// thread.
    Block beginBlock(const TransportPosition& current);

private:
    std::atomic<bool> isPlayRequested = true;
    std::atomic<double> requestedBeat = -1.0; ///< Negative if no seek is pending.
    /// The engine's clock keeps running while stopped, so the transport remembers where to resume.
    std::optional<TransportPosition> stoppedPosition;
};

} // namespace octadrift
