#include "Engine/Engine.h"
#include "Engine/Notes/RpnDecoder.h"
#include "Support/Driver.h"
#include "Support/RealtimeGuard.h"

namespace octadrift::test {
namespace {

/// The Driver for builds without JUCE. Reproduces the processor's block splitting and MIDI pass-through.

class EngineDriver final : public Driver {
public:
    EngineDriver(const Patch& patch, double sampleRate, int inputCount)
        : engine(patch.product), inputChannelCount(inputCount) {
        adapter.prepare(sampleRate);
        engine.setPatch(patch);
    }

    void setPatch(const Patch& patch) override { engine.setPatch(patch); }
    [[nodiscard]] int getLatencySamples() const override { return engine.getLatencySamples(); }
    void sendLaneAlone(int lane) override { engine.sendLaneAlone(lane); }
    void reset() override { isResetPending = true; }
    PluginExchange& getPluginExchange() override { return engine.getPluginExchange(); }
    [[nodiscard]] Snapshot getSnapshot() override {
        Snapshot current;
        adapter.fillSnapshot(current);
        return current;
    }

    void process(const AudioBlock& buffers, int sampleCount, const HostPosition& position,
                 const std::vector<TimedMidi>& events, std::vector<CcMessage>& ccMessages) override {
        AudioBlock block = buffers;
        block.hasMonoInput = inputChannelCount == 1;
        std::vector<bool> isConsumed(events.size());
        {
            const RealtimeGuard guard;
            adapter.beginBlock({sampleCount, position, false, std::exchange(isResetPending, false)});
            int renderedSamples = 0;
            for (const TimedMidi& event : events) {
                adapter.render(block, std::exchange(renderedSamples, event.sample), event.sample);
                if (const std::optional<Patch> patch =
                        rpnDecoder.decodeMessage(event.message, engine.getPatch()))
                    engine.setPatch(*patch);
                isConsumed[&event - events.data()] = engine.handleMidi(event.message);
            }
            adapter.render(block, renderedSamples, sampleCount);
        }
        std::vector<TimedMidi> output;
        for (std::size_t index = 0; index < events.size(); ++index)
            if (!isConsumed[index] && getInfo(engine.getPatch().product).hasAudioInput)
                output.push_back(events[index]);
        output.insert(output.end(), engine.getNoteMessages().begin(), engine.getNoteMessages().end());
        output.insert(output.end(), engine.getCcMessages().begin(), engine.getCcMessages().end());
        std::ranges::stable_sort(output, {}, &TimedMidi::sample);

        noteMessages.clear();
        expressionMessages.clear();
        ccMessages.clear();

        for (const auto& [sample, message] : output) {
            if (message.isNoteOn() || message.isNoteOff())
                noteMessages.push_back({sample, message});
            else if (message.getType() == MidiMessage::controlChange)
                ccMessages.push_back({sample, message.getChannel() + 1, message.data1, message.data2});
            else if (message.getType() == MidiMessage::pitchBend ||
                     message.getType() == MidiMessage::channelPressure)
                expressionMessages.push_back({sample, message});
        }
    }

private:
    Engine engine;
    RpnDecoder rpnDecoder;
    HostAdapter adapter{engine, {}};
    bool isResetPending = false;
    int inputChannelCount;
};

} // namespace

std::unique_ptr<Driver> Driver::create(const Patch& patch, double sampleRate, int inputCount,
                                       int /*outputs*/) {
    return std::make_unique<EngineDriver>(patch, sampleRate, inputCount);
}

} // namespace octadrift::test
