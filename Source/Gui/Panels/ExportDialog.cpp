#include "Gui/Panels/ExportDialog.h"

#include "Gui/SourceExport.h"
#include "Model/ValueText.h"
#include "Offline/Render.h"
#include "Platform/Files.h"

namespace octadrift {
namespace {

enum FormatChoice : std::uint8_t { wavChoice, flacChoice, aiffChoice, oggChoice };
constexpr int floatDepthChoice = 2;

std::optional<std::string> getOptionalText(const juce::TextEditor& field) {
    const juce::String text = field.getText().trim();
    return text.isEmpty() ? std::nullopt : std::optional(text.toStdString());
}

/// Returns the held keys, or else middle C. Returns none in Scale mode, where the melody needs no keys.
std::vector<int> getDefaultNotes(const Snapshot& snapshot, NoteMode mode) {
    constexpr int middleC = 60;
    std::vector<int> notes;
    if (mode == NoteMode::scale)
        return notes;
    for (int note = 0; note < keysPerChannel; ++note)
        if (snapshot.chord.velocities[note] > 0)
            notes.push_back(note);
    return notes.empty() ? std::vector{middleC} : notes;
}

/// Returns the song time of `beat`. Hosts report no tempo map, so the time is extrapolated from the current
/// position, as in the timeline. Beat 0 is always at 0 s.
double computeSongSeconds(const Snapshot& snapshot, double beat) {
    const TransportPosition& position = snapshot.song;
    if (beat <= 0.0 || !snapshot.hasHostTempo || position.hasConstantTempo())
        return beat / position.beatsPerSecond;
    return std::max(position.seconds + (beat - position.beats) / position.beatsPerSecond, 0.0);
}

} // namespace

ExportDialog::ExportDialog(EditorSession& owner) : Dialog(owner, "Export sound", "Export") {
    if (getInfo(session.getPatch().product).isInstrument)
        addRow(notesField);
    else
        addRow(inputField, &browseButton);
    for (Component* component : std::initializer_list<Component*>{
             &kindSelector, &lengthField, &firstBarField, &fileCountField, &variationField, &loudnessField,
             &formatSelector, &bitDepthSelector, &sampleRateSelector, &channelSelector})
        addRow(*component);
    inputField.setInputRestrictions(0);
    for (const auto& [field, hint] :
         {std::pair(&notesField, "The held keys or C4, or a chord such as C3 G3 E4"),
          {&inputField, "An audio file, or none for the bed alone"},
          {&firstBarField, "1"},
          {&fileCountField, "1"},
          {&variationField, "Seeds only, or an amount such as 50%"},
          {&loudnessField, "As it plays, or such as -20 LUFS"}})
        field->setHint(hint);
    bitDepthSelector.setSelectedIndex(1);
}

void ExportDialog::open() {
    if (session.playingFile != juce::File())
        inputField.setText(session.playingFile.getFullPathName());
    showDialog();
}

void ExportDialog::update() {
    const bool holdsNotes = kindSelector.getSelectedIndex() == 0 && notesField.isVisible();
    juce::String hint = "4 s, or such as 2 bars";
    if (inputField.getText().isNotEmpty())
        hint = "That of the input";
    else if (holdsNotes)
        hint = "How long the notes are held: 1 s, or such as 2 bars";
    lengthField.setHint(hint);
    // An input file is rendered at its own rate.
    sampleRateSelector.setEnabled(inputField.isEmpty());
    if (!inputField.isEmpty())
        sampleRateSelector.setSelectedIndex(0);
    bitDepthSelector.setEnabled(formatSelector.getSelectedIndex() != oggChoice);
    if (formatSelector.getSelectedIndex() != wavChoice &&
        bitDepthSelector.getSelectedIndex() == floatDepthChoice)
        bitDepthSelector.setSelectedIndex(1);
}

void ExportDialog::browseForInput() {
    session.fileDialog.showOpenDialog(
        "Input", "", [this](const juce::File& file) { inputField.setText(file.getFullPathName()); });
}

RenderJob ExportDialog::createRenderJob() const {
    RenderJob job;
    RenderSettings& settings = job.settings = getSessionRenderSettings(session);
    Patch& patch = settings.document.patch;
    patch.values[Param::bypass] = 0.0F;
    settings.sampleRate = std::array<double, 5>{settings.sampleRate, 44100, 48000, 88200,
                                                96000}[sampleRateSelector.getSelectedIndex()];
    const BarGrid& bars = session.getSnapshot().bars;
    const Bar startBar = bars.getBar(
        parseInteger("the first bar", getOptionalText(firstBarField).value_or("1"), 1, 99999) - 1);
    settings.startSeconds = computeSongSeconds(session.getSnapshot(), startBar.startBeat);
    settings.startBeats = startBar.startBeat;
    settings.signatures = bars.listSignaturesFrom(startBar.startBeat);
    job.isLoop = kindSelector.getSelectedIndex() == 1;

    if (const juce::String text = lengthField.getText().trim().toLowerCase(); text.contains("bar")) {
        const QuantitySpec barCount{"the number of bars", Unit::none, 0.01, 9999.0};
        settings.lengthSeconds = settings.tempoMap.getSecondsAt(
            startBar.lengthBeats *
            parseQuantity(barCount, text.upToFirstOccurrenceOf("bar", false, false).toStdString()));
    } else if (text.isNotEmpty()) {
        settings.lengthSeconds =
            parseQuantity({"the length", Unit::seconds, 0.01, maxRenderSeconds}, text.toStdString());
    }

    if (getInfo(patch.product).isInstrument) {
        for (const juce::String& note : juce::StringArray::fromTokens(notesField.getText(), " ,;", ""))
            if (note.isNotEmpty())
                job.notes.push_back(parseNote("a note", note.toStdString()));
        if (job.notes.empty())
            job.notes = getDefaultNotes(session.getSnapshot(), patch.values.as<NoteMode>(Param::notes));
        if (!job.isLoop)
            job.holdSeconds = std::exchange(settings.lengthSeconds, std::nullopt).value_or(1.0);
    } else {
        job.rendersTail = !job.isLoop;
        if (const juce::String path = inputField.getText().trim().unquoted(); path.isNotEmpty()) {
            const juce::File file =
                juce::File::getSpecialLocation(juce::File::userHomeDirectory).getChildFile(path);
            job.input = std::make_shared<AudioInput>(file);
            settings.sampleRate =
                parseInteger("the input's sample rate", std::to_string(job.input->getSampleRate()), 8000,
                             384000, Unit::hertz);
        }
    }

    if (const std::optional<std::string> text = getOptionalText(loudnessField))
        job.targetLufs = parseLoudness("the loudness", *text);
    job.isMono = channelSelector.getSelectedIndex() == 1;
    if (formatSelector.getSelectedIndex() != oggChoice)
        job.bitDepth = std::min(16 + 8 * bitDepthSelector.getSelectedIndex(),
                                formatSelector.getSelectedIndex() == wavChoice ? 32 : 24);
    job.usesDither = job.bitDepth == 16;
    return job;
}

std::function<Task<juce::File>::Work(const juce::File&)> ExportDialog::createWorkFactory() const {
    Batch batch{1,
                parseInteger("the number of files", getOptionalText(fileCountField).value_or("1"), 1, 9999)};
    if (const std::optional<std::string> text = getOptionalText(variationField))
        batch.vary = {static_cast<float>(parseQuantity({"the variation", Unit::fraction, 0.0, 1.0},
                                                       addDisplayedUnit(*text, "%"))),
                      session.getDocument().workspace.vary.lockedSections};
    return [batch, job = createRenderJob()](const juce::File& file) -> Task<juce::File>::Work {
        return [=](const ProgressCallback& progress) {
            if (job.input && isSameFile(job.input->getFile(), file))
                throw makeFileError("write", file, "the output file must differ from the input file");
            if (batch.lastSeed == 1 && !batch.vary) {
                renderAudio(job, file, progress);
                return file;
            }
            // A batch goes into a new directory, because the overwrite warning did not cover its files.
            const juce::String name = file.getFileNameWithoutExtension();
            const juce::File directory = file.getParentDirectory().getNonexistentChildFile(name, "");
            directory.createDirectory();
            Batch namedBatch = batch;
            namedBatch.pathPattern =
                directory
                    .getChildFile(name + " {seed:" + juce::String(juce::String(batch.lastSeed).length()) +
                                  "}" + file.getFileExtension())
                    .getFullPathName()
                    .toStdString();
            renderBatch(job, namedBatch, progress);
            return directory;
        };
    };
}

bool ExportDialog::confirm() {
    const juce::String name = sanitiseFileName(toJuce(session.getDocument().info.name)) +
                              std::array{".wav", ".flac", ".aiff", ".ogg"}[formatSelector.getSelectedIndex()];
    session.fileDialog.showSaveDialog(name, [this, createWork = createWorkFactory()](const juce::File& file) {
        session.jobs.startExport(createWork(file));
    });
    return true;
}

} // namespace octadrift
