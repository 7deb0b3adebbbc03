#include "Gui/Panels/ExportBar.h"

#include "Platform/Files.h"

namespace octadrift {

ExportBar::ExportBar(EditorSession& owner, std::function<juce::Range<double>()> rangeProvider)
    : View(owner), getDefaultRange(std::move(rangeProvider)) {
    addAndMakeVisible(dragButton);
    addAndMakeVisible(exportButton);
    dragButton.addMouseListener(this, false);
    dragButton.onClick = [this] {
        if (!isDragging)
            session.showMenu(createKindMenu("Drag out as", getDragKind(),
                                            [this](ExportKind kind) { getDragKind() = kind; }),
                             dragButton);
    };
    exportButton.onClick = [this] {
        session.showMenu(
            createKindMenu("Save as", std::nullopt, [this](ExportKind kind) { saveToFile(kind); }),
            exportButton);
    };
}

void ExportBar::resized() {
    juce::Rectangle<int> area = getLocalBounds();
    exportButton.setBounds(area.removeFromRight(70));
    dragButton.setBounds(area.withTrimmedRight(6).removeFromRight(80));
}

juce::PopupMenu ExportBar::createKindMenu(const juce::String& heading, std::optional<ExportKind> tickedKind,
                                          const std::function<void(ExportKind)>& onSelect) {
    using enum ExportKind;
    using Kinds = std::vector<std::pair<ExportKind, const char*>>;
    const bool isLaneSelected = isLane(session.selection.getGenerator());
    Kinds kinds{{loop, "Seamless WAV"}, {wavetable, "Wavetable"}};
    if (session.selection.isNotesTabSelected())
        kinds = {{notes, "MIDI clip"}};
    else if (isLaneSelected)
        kinds = {{midiClip, "MIDI clip"}, {cvAudio, "CV audio"}, {csv, "CSV"}};
    else if (!hasCycle(session.selection.getGenerator()))
        kinds.pop_back();
    juce::PopupMenu menu;
    menu.addSectionHeader(heading);
    for (const auto& item : kinds)
        menu.addItem(item.second, true, item.first == tickedKind,
                     [onSelect, kind = item.first] { onSelect(kind); });
    if (isLaneSelected)
        addLengthItems(menu);
    return menu;
}

ExportKind& ExportBar::getDragKind() {
    if (session.selection.isNotesTabSelected())
        return notesKind;
    if (session.selection.getGenerator() == Generator::particles)
        return particlesKind;
    return isLane(session.selection.getGenerator()) ? laneKind : oscillatorKind;
}

void ExportBar::addLengthItems(juce::PopupMenu& menu) {
    menu.addSectionHeader("Length");
    for (const int barCount : {0, 32, 128, 512})
        menu.addItem(barCount == 0 ? "The loop, or the bars in view"
                                   : "The first " + juce::String(barCount) + " bars",
                     true, barCount == barsFromStart, [this, barCount] { barsFromStart = barCount; });
}

SourceExport ExportBar::createExport(ExportKind kind) {
    juce::Range<double> beats(0.0, session.getSnapshot().bars.getBar(barsFromStart).startBeat);
    if (isLane(session.selection.getGenerator()) && barsFromStart == 0)
        beats = getDefaultRange();
    return SourceExport::create(session, kind, beats);
}

void ExportBar::saveToFile(ExportKind kind) {
    const SourceExport job = createExport(kind);
    session.fileDialog.showSaveDialog(job.fileName, [this, job](const juce::File& file) {
        session.jobs.startExport(job.createWork(file));
    });
}

void ExportBar::mouseDrag(const juce::MouseEvent& event) try {
    if (event.eventComponent != &dragButton)
        return;
    if (!isDragging && event.getDistanceFromDragStart() >= 6)
        exportForDrag();
    // macOS starts a drag from the current mouse event, so the export's completion callback cannot start one.
    const std::optional<juce::File> file = std::exchange(fileToDrag, std::nullopt);
    if (file)
        juce::DragAndDropContainer::performExternalDragDropOfFiles(
            {file->getFullPathName()}, false, &dragButton, [bar = SafePointer<ExportBar>(this)] {
                if (bar != nullptr)
                    bar->endDrag();
            });
} catch (...) {
    session.notifications.postCurrentException();
}

void ExportBar::exportForDrag() {
    isDragging = true;
    // A DAW keeps a reference to a dropped file, so each drag writes a new file that is never deleted.
    const SourceExport job = createExport(getDragKind());
    const juce::File directory = getUserDirectory().getChildFile("Exports");
    directory.createDirectory();
    const juce::File file = directory.getChildFile(job.fileName).getNonexistentSibling();
    session.jobs.startExport(job.createWork(file), [this](const juce::File& outputFile) {
        if (isDragging)
            fileToDrag = outputFile;
    });
}

void ExportBar::endDrag() {
    isDragging = false;
    fileToDrag.reset();
}

} // namespace octadrift
