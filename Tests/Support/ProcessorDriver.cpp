#include "Plugin/Processor.h"
#include "Support/Driver.h"
#include "Support/RealtimeGuard.h"
#include "Support/ScriptedPlayHead.h"

namespace octadrift::test {
namespace {

class ProcessorDriver final : public Driver {
public:
    ProcessorDriver(const Patch& patch, double sampleRate, int inputCount, int outputCount)
        : processor(patch.product) {
        processor.enableAllBuses();
        juce::AudioProcessor::BusesLayout layout = processor.getBusesLayout();
        layout.outputBuses.set(0, juce::AudioChannelSet::canonicalChannelSet(outputCount));
        if (patch.product == Product::fx)
            layout.inputBuses.set(0, juce::AudioChannelSet::canonicalChannelSet(inputCount));
        if (!processor.setBusesLayout(layout))
            throw std::runtime_error("the processor refused the layout");
        processor.setPatch(patch);
        processor.setPlayHead(&playHead);
        // Prepares for only 32 samples, so that most tests cover blocks that exceed the announced maximum.
        processor.prepareToPlay(sampleRate, 32);
    }

    void setPatch(const Patch& patch) override { processor.setPatch(patch); }
    [[nodiscard]] int getLatencySamples() const override { return processor.getLatencySamples(); }
    void sendLaneAlone(int lane) override { processor.getEditorLink().requestSendAlone(lane); }
    void reset() override { processor.reset(); }
    PluginExchange& getPluginExchange() override { return processor.getPluginExchange(); }
    [[nodiscard]] Snapshot getSnapshot() override {
        Snapshot current;
        processor.getHostAdapter().fillSnapshot(current);
        return current;
    }

    void process(const AudioBlock& block, int sampleCount, const HostPosition& position,
                 const std::vector<TimedMidi>& events, std::vector<CcMessage>& ccMessages) override {
        std::vector<float*> channels(block.main.begin(), block.main.end());
        std::erase(channels, nullptr);
        channels.insert(channels.end(), block.cv.begin(), block.cv.end());
        // As in a host, the sidechain input shares its buffers with output channels.
        for (int channel = 0; channel < processor.getChannelCountOfBus(true, 1); ++channel)
            std::copy_n(block.sidechain[channel], sampleCount,
                        channels[processor.getMainBusNumInputChannels() + channel]);
        juce::AudioBuffer<float> audio(channels.data(), static_cast<int>(channels.size()), sampleCount);
        midi.clear();
        for (const auto& [sample, message] : events)
            midi.addEvent(std::array{message.status, message.data1, message.data2}.data(), 3, sample);
        playHead.position = position;
        {
            const RealtimeGuard guard;
            processor.processBlock(audio, midi);
        }
        noteMessages.clear();
        for (const juce::MidiMessageMetadata event : midi)
            if (event.getMessage().isNoteOnOrOff())
                noteMessages.push_back({event.samplePosition, {event.data[0], event.data[1], event.data[2]}});
        expressionMessages.clear();
        for (const juce::MidiMessageMetadata event : midi)
            if (event.getMessage().isPitchWheel() || event.getMessage().isChannelPressure())
                expressionMessages.push_back(
                    {event.samplePosition,
                     {event.data[0], event.data[1], event.numBytes > 2 ? event.data[2] : std::uint8_t{0}}});
        ccMessages.clear();

        for (const juce::MidiMessageMetadata event : midi)
            if (const juce::MidiMessage message = event.getMessage(); message.isController())
                ccMessages.push_back({event.samplePosition, message.getChannel(),
                                      message.getControllerNumber(), message.getControllerValue()});
    }

private:
    ScriptedPlayHead playHead;
    Processor processor;
    juce::MidiBuffer midi;
};

} // namespace

std::unique_ptr<Driver> Driver::create(const Patch& patch, double sampleRate, int inputCount,
                                       int outputCount) {
    return std::make_unique<ProcessorDriver>(patch, sampleRate, inputCount, outputCount);
}

} // namespace octadrift::test
