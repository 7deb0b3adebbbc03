#pragma once

#include "Engine/Preview.h"
#include "Gui/BackgroundJobs.h"
#include "Gui/Drawing.h"
#include "Gui/FileDialog.h"
#include "Gui/LinkController.h"
#include "Gui/Selection.h"
#include "Gui/SlotController.h"
#include "Gui/Timeline/Sketch.h"
#include "Plugin/EditorLink.h"
#include "Plugin/MidiLearn.h"

namespace octadrift {

class Processor;
class View;

/// What the views of one open editor share: a copy of the processor's document and snapshot, which `refresh`
/// updates, and the objects that edit, select and notify. Views have no access to the processor itself, so
/// `documentEditor` is their only way to edit. Message thread only.
class EditorSession {
public:
    enum class MenuAnchor : std::uint8_t { target, mouse };

    EditorSession(Processor& owner, juce::Component& rootComponent);
    ~EditorSession();
    EditorSession(const EditorSession&) = delete;
    EditorSession& operator=(const EditorSession&) = delete;

    /// Polls the background jobs, reads the processor's state, and updates every visible view.
    void refresh();
    void dispatchMouseDown(const juce::Component& clickedComponent);

    /// The processor's state at the latest `refresh`.
    [[nodiscard]] const Document& getDocument() const { return currentDocument; }
    [[nodiscard]] const Patch& getPatch() const { return currentDocument.patch; }
    [[nodiscard]] const std::vector<std::string>& getStateErrors() const { return stateErrors; }
    [[nodiscard]] const Snapshot& getSnapshot() const { return latestSnapshot; }
    /// The number of calls of `refresh`.
    [[nodiscard]] unsigned getFrameIndex() const { return frameIndex; }
    Preview& getPreview() { return preview; }
    CycleCache& getCycleCache() { return cycleCache; }

    /// The parts of the processor that views use, none of which edits the patch.
    [[nodiscard]] EditorLink& getEditorLink() const;
    [[nodiscard]] MidiLearn& getMidiLearn() const;
    [[nodiscard]] const juce::AudioProcessorParameter& getHostParameter(Param id) const;
    [[nodiscard]] juce::AudioProcessor::WrapperType getWrapperType() const;
    /// Returns 0 until the host has set a sample rate.
    [[nodiscard]] double getSampleRate() const;
    /// Stores `settings` in the workspace, which is not an undo step.
    void setVarySettings(const VarySettings& settings);

    /// These two also clear the notification, which may describe the reverted edit.
    void undo();
    void redo();

    /// Shows `menu` as a child of the editor, so that it inherits the editor's scale and cannot outlive it.
    void showMenu(juce::PopupMenu menu, juce::Component& target, MenuAnchor anchor = MenuAnchor::target);

    Notifications notifications;
    DocumentEditor documentEditor;
    Selection selection;
    BackgroundJobs jobs;
    SlotController slot;
    LinkController links;
    Sketch sketch;
    juce::Component& root;
    FileDialog fileDialog{root};
    juce::File playingFile; ///< The audio file that the standalone effect plays, if any.

private:
    friend class View;

    void syncWithProcessor();
    void handleStateChange(const EditState& from, const EditState& to);
    void handleTabChange();
    [[nodiscard]] std::optional<double> computeSongSeconds(double beat) const;

    Processor& processor;
    unsigned frameIndex = 0;
    std::vector<View*> views;
    Document currentDocument;
    std::vector<std::string> stateErrors;
    std::optional<std::uint32_t> syncedRevision;
    Snapshot latestSnapshot;
    Preview preview{currentDocument.patch, latestSnapshot};
    CycleCache cycleCache{32};
};

} // namespace octadrift
