#include "Gui/EditorSession.h"

#include "Gui/ErrorReporter.h"
#include "Gui/View.h"
#include "Model/ErrorMessages.h"
#include "Plugin/Processor.h"

namespace octadrift {

namespace {

bool isVisibleIn(const juce::Component& root, const juce::Component* component) {
    for (; component != &root; component = component->getParentComponent())
        if (component == nullptr || !component->isVisible())
            return false;
    return true;
}

} // namespace

EditorSession::EditorSession(Processor& owner, juce::Component& rootComponent)
    : notifications(owner.getProduct()),
      documentEditor(owner, owner.getHistory(),
                     {.onStateChange = [this](const EditState& from,
                                              const EditState& to) { handleStateChange(from, to); },
                      .onError = [this](const std::string& message) { notifications.postError(message); },
                      .getSongSeconds = [this](double beat) { return computeSongSeconds(beat); }}),
      selection(owner.getProduct(), owner.getDocument().workspace.selectedSourceKey,
                [this] { handleTabChange(); }),
      jobs(owner.getExportTask(), documentEditor, notifications),
      slot(owner.getPluginLoader(), documentEditor, currentDocument, notifications, selection),
      links(documentEditor, currentDocument), root(rootComponent), processor(owner),
      currentDocument(owner.getDocument()) {

    refresh();
}

EditorSession::~EditorSession() {
    documentEditor.endGesture();
    getEditorLink().setEditorVisible(false);
    getMidiLearn().startLearning(Param::count);
}

void EditorSession::refresh() {
    ++frameIndex;
    notifications.runAndPostErrors([this] { jobs.pollResults(); });
    notifications.runAndPostErrors([this] { syncWithProcessor(); });
    notifications.runAndPostErrors([this] { slot.update(processor.consumeTouchedKey()); });
    // Views update in creation order, so that a panel sets a page's visibility before its controls are
    // tested.
    for (View* view : std::vector(views))
        if (isVisibleIn(root, view))
            notifications.runAndPostErrors([view] { view->update(); });
}

void EditorSession::syncWithProcessor() {
    if (const std::optional<std::string> error = processor.consumeError())
        notifications.postError(*error);
    const bool hasNewRevision = syncedRevision != processor.getRevision();
    if (hasNewRevision) {
        syncedRevision = processor.getRevision();
        currentDocument = processor.getDocument();
        stateErrors = processor.listStateErrors();
        for (std::string& message : stateErrors)
            message = replaceKeysWithNames(message, processor.getProduct());
    }
    documentEditor.clearHistoryIfRestored();

    const Snapshot* newSnapshot = getEditorLink().consumeSnapshot();
    if (newSnapshot != nullptr) {
        latestSnapshot = *newSnapshot;
    } else if (!latestSnapshot.hasHostTempo) {
        // Audio processing may be stopped, so a change of the tempo parameter produces no snapshot.
        for (TransportPosition* position :
             {&latestSnapshot.song, &latestSnapshot.free, &latestSnapshot.note.time})
            position->beatsPerSecond = getPatch().values[Param::tempo] / 60.0;
    }
    if (hasNewRevision || newSnapshot != nullptr)
        preview = Preview(getPatch(), latestSnapshot);
    selection.updatePitchLane(getPatch().values);
    sketch.updateSearch(getPatch(), preview, selection.getGenerator());
}

void EditorSession::dispatchMouseDown(const juce::Component& clickedComponent) {
    notifications.runAndPostErrors([&] {
        for (View* view : std::vector(views))
            view->handleEditorMouseDown(clickedComponent);
    });
}

void EditorSession::handleStateChange(const EditState& from, const EditState& to) {
    jobs.cancelVariation(); // A pending variation is based on the replaced patch.
    const bool hasLoadedPreset = from.versions == to.versions && from.baseline != to.baseline;
    if (hasLoadedPreset)
        notifications.clear();
    refresh();
}

void EditorSession::handleTabChange() {
    if (selection.isNotesTabSelected())
        sketch.clear();
    processor.setSelectedSource(std::string(selection.getTabKey()));
    refresh();
}

std::optional<double> EditorSession::computeSongSeconds(double beat) const {
    if (!latestSnapshot.hasHostTempo)
        return std::nullopt;
    const TransportPosition& song = latestSnapshot.song;
    return song.seconds + (beat - song.beats) / song.beatsPerSecond;
}

EditorLink& EditorSession::getEditorLink() const {
    return processor.getEditorLink();
}

MidiLearn& EditorSession::getMidiLearn() const {
    return processor.getMidiLearn();
}

const juce::AudioProcessorParameter& EditorSession::getHostParameter(Param id) const {
    return processor.getHostParameter(id);
}

juce::AudioProcessor::WrapperType EditorSession::getWrapperType() const {
    return processor.wrapperType;
}

double EditorSession::getSampleRate() const {
    return processor.getSampleRate();
}

void EditorSession::setVarySettings(const VarySettings& settings) {
    processor.setVarySettings(settings);
}

void EditorSession::undo() {
    notifications.clear();
    documentEditor.undo();
}

void EditorSession::redo() {
    notifications.clear();
    documentEditor.redo();
}

void EditorSession::showMenu(juce::PopupMenu menu, juce::Component& target, MenuAnchor anchor) try {
    // JUCE runs the selected action asynchronously, and the host may close the editor before then.
    for (juce::PopupMenu::MenuItemIterator items(menu, true); items.next();)
        if (std::function<void()>& action = items.getItem().action; action != nullptr)
            action = [selectedAction = action, owner = juce::Component::SafePointer(&target)] {
                if (owner != nullptr)
                    runAndReportErrors(*owner, selectedAction);
            };
    menu.setLookAndFeel(&root.getLookAndFeel());
    menu.showMenuAsync(
        juce::PopupMenu::Options()
            .withParentComponent(&root)
            .withTargetComponent(target)
            .withTargetScreenArea(anchor == MenuAnchor::mouse
                                      ? juce::Rectangle(1, 1) + juce::Desktop::getMousePosition()
                                      : target.getScreenBounds())
            .withDeletionCheck(target)
            .withMaximumNumColumns(8));
} catch (...) {
    notifications.postCurrentException();
}

} // namespace octadrift
