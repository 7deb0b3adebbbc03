#include "Gui/Screenshot.h"

#include "Gui/Editor.h"
#include "Gui/EditorContent.h"

namespace octadrift {
namespace {

/// Processes 2 s of a chord, or of the effect's bed, ending on the last beat of bar `barNumber`, so that the
/// views have data.
void primeProcessor(Processor& processor, int barNumber) {
    struct FixedPlayHead final : juce::AudioPlayHead {
        [[nodiscard]] juce::Optional<PositionInfo> getPosition() const override { return position; }
        PositionInfo position;
    } playHead;
    constexpr double sampleRate = 48000.0;
    constexpr int sampleCount = 96000;
    playHead.position.setIsPlaying(true);
    playHead.position.setTimeInSeconds((4.0 * barNumber - 1.0) * 60.0 / processor.getValue(Param::tempo) -
                                       sampleCount / sampleRate);

    juce::AudioBuffer<float> audio(2, sampleCount);
    audio.clear();
    juce::MidiBuffer midi;
    for (const int note : {48, 55, 64})
        midi.addEvent(juce::MidiMessage::noteOn(1, note, juce::uint8{100}), 0);
    processor.setPlayHead(&playHead);
    processor.setRateAndBufferSizeDetails(sampleRate, sampleCount);
    processor.prepareToPlay(sampleRate, sampleCount);
    processor.getEditorLink().setEditorVisible(true);
    processor.processBlock(audio, midi);
    processor.setPlayHead(nullptr);
}

} // namespace

juce::Image renderScreenshot(const Document& document, const std::string& selection, int barNumber) {
    Processor processor(document.patch.product);
    processor.loadDocument(document);
    primeProcessor(processor, barNumber);
    Editor editor(processor);
    for (const juce::String& name : juce::StringArray::fromTokens(toJuce(selection), ",", ""))
        editor.getContent().showByName(name.trim());
    // Large plots update on alternate frames.
    for (int frame = 0; frame < 2; ++frame)
        editor.getSession().refresh();
    return editor.createComponentSnapshot(editor.getLocalBounds());
}

} // namespace octadrift
