#include "Apps/Cli/Commands.h"

#include "Apps/Cli/JobOptions.h"
#include "Apps/Cli/Terminal.h"
#include "Gui/EditorBounds.h"
#include "Gui/Screenshot.h"
#include "Model/Text.h"
#include "Offline/CurveExport.h"
#include "Offline/NotesExport.h"
#include "Offline/WavetableExport.h"
#include "Platform/AtomicFile.h"
#include "Platform/MessageThread.h"
#include "Presets/PresetFile.h"

namespace octadrift::cli {
namespace {

/// Loads the document for a command that has no time axis, and therefore rejects --ramp.
Document loadStaticDocument(const Options& options) {
    if (!options.ramps.empty())
        throw UserError("--ramp needs a command that has a time axis: render, curve or notes");
    return parseRenderSettings(options).document;
}

} // namespace

void runRenderCommand(const Options& options) {
    const Batch batch = parseBatch(options);
    const RenderJob job = parseRenderJob(options);
    const auto render = [&] {
        renderBatch(job, batch, ProgressLine().makeCallback(batch.lastSeed - batch.firstSeed + 1));
    };
    if (job.settings.usesHostedPlugin())
        runWithMessageLoop(render);
    else
        render();
}

void runNotesCommand(const Options& options) {
    RenderJob job = parseNotesJob(options);
    NoteInput noteInput;
    std::ranges::transform(job.notes, std::back_inserter(noteInput.heldNotes), makeHeldNote);
    if (job.sequence) {
        noteInput.nextMessage = makeMessageGenerator(job.sequence);
        job.settings.lengthSeconds = job.settings.lengthSeconds.value_or(job.sequence->lastNoteEndSeconds);
    } else if (noteInput.heldNotes.empty() &&
               job.settings.document.patch.values.as<NoteMode>(Param::notes) == NoteMode::keys) {
        throw UserError("notes=keys needs held keys from --note or --midi");
    }
    rejectSourceOverwrite(options, resolvePath(options.output));
    exportNotes(job.settings, noteInput, resolvePath(options.output), ProgressLine().makeCallback());
}

void runCurveCommand(const Options& options) {
    const int lane = parseInteger("--lane", options.lane.value_or("1"), 1, laneCount) - 1;
    exportCurve(parseRenderSettings(options), lane, resolvePath(options.output),
                ProgressLine().makeCallback());
}

void runWavetableCommand(const Options& options) {
    const Patch patch = loadStaticDocument(options).patch;
    std::vector<Generator> oscillators = getInfo(patch.product).generators;
    std::erase_if(oscillators, [](Generator generator) { return !hasCycle(generator); });
    const int oscillatorNumber =
        parseInteger("--osc", options.oscillator.value_or("1"), 1, static_cast<int>(oscillators.size()));
    const int frameCount = options.frames
                               ? parseInteger("--frames", *options.frames, 1, maxWavetableFrameCount)
                               : defaultWavetableFrameCount;
    exportWavetable(patch, oscillators[oscillatorNumber - 1], frameCount, resolvePath(options.output),
                    ProgressLine().makeCallback());
}

void runSaveCommand(const Options& options) {
    const Document document = loadStaticDocument(options);
    if (!resolvePath(options.output).hasFileExtension(presetExtension))
        throw makeFileError("write", resolvePath(options.output), "the file name must end in .octadrift");
    const Batch batch = parseBatch(options);
    const bool isBatch = batch.lastSeed > batch.firstSeed;
    if (options.name && isBatch)
        throw UserError("--name cannot be used with several --seeds: each preset is named after its file");
    const auto writeBatchPreset = [&](const Patch& patch, const juce::File& file,
                                      const ProgressCallback& /*progress*/) {
        Document preset{patch, document.info, {}};
        if (options.name || !options.preset || options.seeds)
            preset.info.name = options.name ? toJuce(*options.name).toStdString() : decodeFileStem(file);
        writePreset(preset, file);
    };
    writeBatch(document.patch, batch, VariationLoudness::matched, writeBatchPreset,
               ProgressLine().makeCallback(batch.lastSeed - batch.firstSeed + 1));
}

void runPictureCommand(const Options& options) {
    Document document = loadStaticDocument(options);
    const juce::File file = resolvePath(options.output);
    if (!file.hasFileExtension("png"))
        throw makeFileError("write", file, "the file name must end in .png");
    document.workspace.editorScale =
        static_cast<float>(parseNumberOption("--scale", options.scale.value_or("1"), Unit::fraction,
                                             Workspace::minEditorScale, Workspace::maxEditorScale));

    if (options.size) {
        const juce::String size = toJuce(*options.size);
        const juce::Rectangle<int> minBounds =
            getMinEditorBounds(document.patch.product) * Workspace::minEditorScale;
        const auto parseExtent = [&](const char* name, const juce::String& text, int min, int max) {
            return static_cast<float>(parseInteger(name, text.toStdString(), min, max)) /
                   document.workspace.editorScale;
        };
        document.workspace.editorWidth =
            parseExtent("the width of --size", size.upToFirstOccurrenceOf("x", false, true),
                        minBounds.getWidth(), maxEditorWidth);
        document.workspace.editorHeight =
            parseExtent("the height of --size", size.fromFirstOccurrenceOf("x", false, true),
                        minBounds.getHeight(), maxEditorHeight);
    }

    juce::MemoryOutputStream png;
    juce::PNGImageFormat().writeImageToStream(
        renderScreenshot(document, trimAndLowercase(options.select.value_or("")),
                         parseInteger("--bar", options.bar.value_or("19"), 2, 9999)),
        png);
    writeFile(file, {static_cast<const char*>(png.getData()), png.getDataSize()});
}

} // namespace octadrift::cli
