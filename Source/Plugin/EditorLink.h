#pragma once

#include "Dsp/SignalMath.h"
#include "Platform/JuceVersions.h"
#include "Plugin/Host/HostAdapter.h"
#include "Plugin/LevelMap.h"
#include "Plugin/TripleBuffer.h"

#include <atomic>

namespace octadrift {

/// Lock-free exchange between the audio thread and the editor: snapshots, peaks, scope samples and on-screen
/// keyboard messages.
class EditorLink {
public:
    static constexpr int scopeSize = 4096;

    // For the message thread.

    /// While no editor is visible, the audio thread publishes only `levels`.
    void setEditorVisible(bool isVisible) { isEditorVisible = isVisible; }
    /// The newest snapshot, or null if there has been none since the last call.
    const Snapshot* consumeSnapshot() {
        return snapshots.acquireLatest() ? &snapshots.getReadBuffer() : nullptr;
    }
    /// The highest peak since the last call.
    float consumePeak(int channel) { return peaks[channel].exchange(0.0F); }
    /// Fills `out` with the latest samples of the left output channel.
    void readScope(std::span<float> out) const;
    /// Queues a message of the on-screen keyboard.
    void pushKeyMessage(MidiMessage message) {
        keyQueue.write(1).forEach([&](int index) { keyMessages[index] = message; });
    }

    /// See `CcOutput::sendAlone`.
    void requestSendAlone(int lane) { soloLaneRequest = lane; }

    // For the audio thread.

    void dispatchRequests(Engine& engine) {
        if (soloLaneRequest.load(std::memory_order_relaxed) >= 0)
            engine.sendLaneAlone(soloLaneRequest.exchange(-1));
        if (const int readyCount = keyQueue.getNumReady(); readyCount > 0)
            keyQueue.read(readyCount).forEach([&](int index) { engine.handleMidi(keyMessages[index]); });
    }
    void publishBlock(const HostAdapter& host, const AudioBlock& block, int count);

    LevelMap levels;

private:
    static constexpr int keyCapacity = 512;

    std::atomic<bool> isEditorVisible = false;
    std::atomic<int> soloLaneRequest = -1;

    TripleBuffer<Snapshot> snapshots;
    std::array<std::atomic<float>, 2> peaks{};
    std::array<std::atomic<float>, scopeSize> scope{};
    std::atomic<int> scopeEnd = 0;

    juce::AbstractFifo keyQueue{keyCapacity};
    std::array<MidiMessage, keyCapacity> keyMessages;
};

} // namespace octadrift
