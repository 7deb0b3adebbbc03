#include "Offline/CurveExport.h"

#include "Model/LaneQueries.h"
#include "Offline/Audio/AudioFileWriter.h"
#include "Offline/MidiFileWriter.h"
#include "Offline/OfflineRenderer.h"
#include "Platform/AtomicFile.h"

namespace octadrift {
namespace {

constexpr int curveCvChannel = 2;

using CcMessageSpan = std::span<const TimedMidi>;
/// Receives the position of a block's first sample, the block's audio and its control changes.
using CurveBlockVisitor = std::function<void(std::int64_t, const juce::AudioBuffer<float>&, CcMessageSpan)>;
using CurveRenderFunction = std::function<void(const CurveBlockVisitor&)>;

void writeCurveWav(const RenderSettings& settings, const juce::File& file,
                   const CurveRenderFunction& renderCurve) {
    AudioFileWriter writer(file, {}, settings.sampleRate, 1);
    renderCurve([&](std::int64_t, const juce::AudioBuffer<float>& audio, CcMessageSpan) {
        writer.write(audio.getArrayOfReadPointers() + curveCvChannel, audio.getNumSamples());
    });
    writer.commit();
}

/// Writes `value` with six decimals, independently of the locale.
void writeCsvNumber(juce::OutputStream& out, double value) {
    const juce::int64 millionths = std::llround(std::abs(value) * 1e6);
    out << (value < 0.0 && millionths > 0 ? "-" : "") << millionths / 1000000 << '.'
        << juce::String(millionths % 1000000).paddedLeft('0', 6);
}

void writeCurveCsv(const RenderSettings& settings, const juce::File& file,
                   const CurveRenderFunction& renderCurve) {
    AtomicFile out(file);
    out.getStream() << "seconds,value\n";
    std::int64_t row = 0;
    const auto getRowSample = [&] { return settings.toSamples(0.001 * static_cast<double>(row)); };
    renderCurve([&](std::int64_t position, const juce::AudioBuffer<float>& audio, CcMessageSpan) {
        for (; getRowSample() < position + audio.getNumSamples(); ++row) {
            const std::int64_t sample = getRowSample();
            writeCsvNumber(out.getStream(),
                           settings.startSeconds + static_cast<double>(sample) / settings.sampleRate);
            out.getStream() << ',';
            writeCsvNumber(out.getStream(),
                           audio.getSample(curveCvChannel, static_cast<int>(sample - position)));
            out.getStream() << '\n';
        }
        out.throwIfFailed();
    });
    out.commit();
}

void writeCurveMidi(const RenderSettings& settings, const juce::File& file,
                    const CurveRenderFunction& renderCurve) {
    MidiFileWriter writer(file, settings);
    renderCurve([&](std::int64_t position, const juce::AudioBuffer<float>& audio, CcMessageSpan ccMessages) {
        writer.beginBlock(position, audio.getNumSamples());
        for (const auto& [sample, message] : ccMessages)
            writer.write(position + sample,
                         juce::MidiMessage(std::array{message.status, message.data1, message.data2}.data(),
                                           juce::MidiMessage::getMessageLengthFromFirstByte(message.status)));
    });
    writer.commit();
}

/// Makes `lane` the only lane that sends MIDI, enables its CV output, and disables the audio modules. If
/// `lane` sends nothing, it sends CC 1.
void isolateLaneOutput(ParameterValues& values, int lane) {
    constexpr float defaultCcChoice = 2.0F;
    for (int otherLane = 0; otherLane < laneCount; ++otherLane)
        if (otherLane != lane)
            values[getLaneParam(otherLane, LaneKey::cc)] = values[getLaneParam(otherLane, LaneKey::message)] =
                0.0F;
    if (!sendsMidi(values, lane))
        values[getLaneParam(lane, LaneKey::cc)] = defaultCcChoice;
    values[getLaneParam(lane, LaneKey::cv)] = 1.0F;
    disableAudioModules(values);
}

} // namespace

void exportCurve(RenderSettings settings, int lane, const juce::File& file,
                 const ProgressCallback& progress) {
    Patch& patch = settings.document.patch;
    isolateLaneOutput(patch.values, lane);
    const std::int64_t length =
        std::max<std::int64_t>(settings.toSamples(settings.lengthSeconds.value_or(defaultRenderSeconds)), 1);
    const CurveRenderFunction renderCurve = [&](const CurveBlockVisitor& visitBlock) {
        NoteInput noteInput;
        if (!settings.resumeSnapshot)
            noteInput.heldNotes = {makeHeldNote(60)};
        OfflineRenderer renderer(settings, noteInput, 0, length, {}, lane);
        while (renderer.getPosition() < length) {
            const std::int64_t position = renderer.getPosition();
            const juce::AudioBuffer<float>& audio = renderer.renderNextBlock(length);
            visitBlock(position, audio, renderer.getCcMessages());
            progress(static_cast<double>(renderer.getPosition()) / static_cast<double>(length));
        }
    };

    if (file.hasFileExtension("wav"))
        writeCurveWav(settings, file, renderCurve);
    else if (file.hasFileExtension("csv"))
        writeCurveCsv(settings, file, renderCurve);
    else if (file.hasFileExtension("mid;midi"))
        writeCurveMidi(settings, file, renderCurve);
    else
        throw makeFileError("write", file, "the file name must end in .wav, .csv or .mid");
}

} // namespace octadrift
