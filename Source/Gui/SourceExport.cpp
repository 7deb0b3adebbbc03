#include "Gui/SourceExport.h"

#include "Model/Text.h"
#include "Offline/CurveExport.h"
#include "Offline/NotesExport.h"
#include "Offline/Render.h"
#include "Offline/WavetableExport.h"
#include "Platform/Files.h"

namespace octadrift {
namespace {

constexpr double exportedLoopSeconds = 8.0;

/// Formats `beat` for a file name, such as "bar 17 beat 2.5", rounded to a sixteenth note.
juce::String formatClipPosition(double beat, const BarGrid& bars) {
    constexpr double sixteenthNoteBeats = 0.25;
    beat = std::round(beat / sixteenthNoteBeats) * sixteenthNoteBeats;
    const Bar bar = bars.findBarAt(beat);
    const juce::String name = "bar " + juce::String(bar.index + 1);
    return beat <= bar.startBeat
               ? name
               : name + " beat " +
                     toJuce(formatShortestFloat(static_cast<float>(beat - bar.startBeat + 1.0)));
}

const char* getCurveExtension(ExportKind kind) {
    if (kind == ExportKind::midiClip)
        return ".mid";
    return kind == ExportKind::cvAudio ? ".wav" : ".csv";
}

SourceExport createLaneExport(EditorSession& session, RenderSettings settings, const juce::String& name,
                              ExportKind kind, juce::Range<double> beats) {
    const int lane = toLaneIndex(session.selection.getGenerator());
    const TransportPosition currentPosition =
        kind == ExportKind::notes ? session.getSnapshot().song : session.getPreview().getPinTime(lane);
    const double offsetSeconds = (beats.getStart() - currentPosition.beats) / currentPosition.beatsPerSecond;
    Snapshot& startSnapshot = settings.resumeSnapshot.emplace(session.getPreview().getSnapshot());
    for (TransportPosition* position : {&startSnapshot.song, &startSnapshot.free, &startSnapshot.note.time})
        *position = position->offsetBySeconds(offsetSeconds);
    settings.signatures = startSnapshot.bars.listSignaturesFrom(startSnapshot.song.beats);
    settings.startSeconds = currentPosition.seconds + offsetSeconds;
    settings.lengthSeconds = beats.getLength() / currentPosition.beatsPerSecond;

    if (kind == ExportKind::notes) {
        NoteInput noteInput;
        for (int note = 0; note < keysPerChannel; ++note)
            if (const float velocity = startSnapshot.chord.velocities[note]; velocity > 0.0F)
                noteInput.heldNotes.push_back({{0, note}, velocity / 127.0F, static_cast<float>(note)});
        return {name + " from " + formatClipPosition(beats.getStart(), startSnapshot.bars) + ".mid",
                [settings, noteInput](const juce::File& file, const ProgressCallback& progress) {
                    exportNotes(settings, noteInput, file, progress);
                }};
    }
    return {name + " from " + formatClipPosition(beats.getStart(), startSnapshot.bars) +
                getCurveExtension(kind),
            [settings, lane](const juce::File& file, const ProgressCallback& progress) {
                exportCurve(settings, lane, file, progress);
            }};
}

SourceExport createLoopExport(EditorSession& session, const RenderSettings& settings,
                              const juce::String& name) {
    RenderJob job;
    job.settings = settings;
    job.settings.lengthSeconds = exportedLoopSeconds;
    job.isLoop = true;
    // Solo the selected source. A note plays at full sustain, with the melody off.
    Patch& patch = job.settings.document.patch;
    const Generator generator = session.selection.getGenerator();
    const Param levelParam = getInfo(toSection(generator)).enableParam;
    const float minLevel = patch.getTable()[levelParam].range.min;
    if (patch.values[levelParam] <= minLevel)
        patch.values[levelParam] = 0.0F;
    for (const Generator other : getInfo(patch.product).generators)
        if (other != generator && !isLane(other))
            patch.disableSection(toSection(other));
    if (!getInfo(patch.product).isInstrument) {
        patch.values[Param::bedFollow] = patch.values[Param::particlesFollow] = patch.values[Param::bypass] =
            0.0F;
        patch.values[Param::mix] = 1.0F;
    } else {
        patch.values[Param::ampSustain] = 1.0F;
        patch.values[Param::notes] = 0.0F;

        job.notes = {session.getSnapshot().note.note};
    }
    return {name + " loop.wav", [job](const juce::File& file, const ProgressCallback& progress) {
                renderAudio(job, file, progress);
            }};
}

} // namespace

RenderSettings getSessionRenderSettings(const EditorSession& session) {
    RenderSettings settings;
    settings.document = session.documentEditor.readDocument();
    // A plug-in that is not running is left out, as it is from playback.
    PresetInfo& info = settings.document.info;
    setSlotContent(settings.document.patch, info,
                   session.slot.getLoader().getInstance() != nullptr
                       ? info.plugin.transform(&SlotContent::clone)
                       : std::nullopt);
    settings.tempoMap = TempoMap(session.getSnapshot().song.beatsPerSecond * 60.0);
    settings.sampleRate = std::round(
        std::clamp(session.getSampleRate() > 0.0 ? session.getSampleRate() : 48000.0, 8000.0, 384000.0));
    return settings;
}

SourceExport SourceExport::create(EditorSession& session, ExportKind kind, juce::Range<double> beats) {
    const Generator generator = session.selection.getGenerator();
    const RenderSettings settings = getSessionRenderSettings(session);
    const juce::String name = sanitiseFileName(toJuce(settings.document.info.name)) + " " +
                              toJuce(kind == ExportKind::notes ? "Notes" : getDisplayName(generator));

    if (kind == ExportKind::loop)
        return createLoopExport(session, settings, name);
    if (kind == ExportKind::wavetable)
        return {name + " wavetable.wav", [patch = settings.document.patch, generator](
                                             const juce::File& file, const ProgressCallback& progress) {
                    exportWavetable(patch, generator, defaultWavetableFrameCount, file, progress);
                }};
    return createLaneExport(session, settings, name, kind, beats);
}

} // namespace octadrift
