#pragma once

#include "Model/DocumentStore.h"
#include "Model/History.h"

#include <functional>

namespace octadrift {

/// Performs every user edit of a document: it reads the store's state, applies the change, records an undo
/// step, and encloses the changed parameters in automation gestures. Call it from one thread.
///
/// An edit that fails leaves the document unchanged and calls `onError`, so event handlers need no try block.
class DocumentEditor {
public:
    struct Callbacks {
        /// Called after an edit, an undo or a redo has been stored. Not called for `setGestureValue`.
        std::function<void(const EditState& from, const EditState& to)> onStateChange;
        std::function<void(const std::string& message)> onError;
        /// Returns the host's song time at `beat`, or nullopt if the host provides no tempo.
        std::function<std::optional<double>(double beat)> getSongSeconds;
    };

    /// `undoHistory` is a reference so that it can outlive the editor's window. Every callback must be set.
    DocumentEditor(DocumentStore& documentStore, History& undoHistory, Callbacks editorCallbacks);

    /// These two read the store, so they include host automation that no view has displayed yet.
    [[nodiscard]] Document readDocument() const;
    [[nodiscard]] float readValue(Param id) const { return store.getValue(id); }

    /// The changes between `beginGesture` and `endGesture` form one automation gesture and one undo step.
    void beginGesture(Param id);
    void setGestureValue(float value);
    /// Applies `change` to the patch as it was at the start of the gesture, replacing the previous call's
    /// change. The first call starts the gesture, and `endGesture` records the result as one undo step.
    void editInGesture(const std::function<void(Patch&)>& change);
    void endGesture();
    [[nodiscard]] bool isInGesture(Param id) const { return gestureParameter == id; }
    [[nodiscard]] bool isInAnyGesture() const { return gestureParameter || gestureEditState; }

    /// Each of the following edits is one undo step. Those with a result return false on failure.
    bool editPatch(const std::function<void(Patch&)>& change);
    void setParameter(Param id, float value);
    void addRoute(Route route);
    void removeRoute(int slot);
    void setMacroName(int macro, const std::string& name);
    /// Swaps two compatible sections. Two lanes swap their links too.
    void swapSections(Section a, Section b);
    /// Links `lane`, or unlinks it if `link` is empty. The lane takes `fields`, and a variant that is not in
    /// `usedVariants`.
    bool setLink(int lane, const LaneLink& link, const LaneFields& fields = {},
                 const std::set<int>& usedVariants = {});
    /// Applies functions of Model/SlotEdits.h.
    bool editSlot(const std::function<void(Patch&, PresetInfo&)>& change);
    /// Switches between versions A and B. The second version starts as a copy of the first.
    void switchVersion();
    void copyToOtherVersion();
    void loadPreset(const Document& preset);
    /// The number of calls of `loadPreset`, which also counts a preset that replaces one of the same name.
    [[nodiscard]] int getPresetLoadCount() const { return presetLoadCount; }
    /// Sets the song's tuning. An empty `tuning` is equal temperament.
    bool setTuning(const ScalaTuning& tuning);

    /// Call these after saving or renaming a preset file. They add no undo step, and undo keeps the new name.
    /// They throw on failure, so that the caller can report it with the file operation's errors.
    void markSaved(const PresetInfo& savedInfo);
    void renamePreset(const std::string& oldName, const std::string& newName);

    [[nodiscard]] bool canUndo() const { return history.canUndo(); }
    [[nodiscard]] bool canRedo() const { return history.canRedo(); }
    void undo();
    void redo();
    /// Removes all undo steps if the host has restored a state since the previous call.
    void clearHistoryIfRestored() { history.clearIfRestored(store.getRestoreCount()); }

private:
    /// Runs `action`. If it throws, calls `onError` and returns false.
    bool runAndReportErrors(const std::function<void()>& action) const;
    /// Applies `change` as one undo step.
    bool editState(const std::function<void(EditState&)>& change);
    void applyState(const EditState& from, const EditState& to);
    void endParameterGesture(Param id);
    /// Sends an edit to the groups of the lanes that it changes.
    void publishEdit(const EditState& from, const EditState& to);

    /// For each unsynced lane whose loop differs between `previous` and `edited`, sets `loop_tempo` so that
    /// the loop keeps the displayed curve.
    void updateLoopTempos(const Patch& previous, Patch& edited) const;
    /// Removes the unread fields whose values an edit has replaced, so that they do not return if the value
    /// is restored.
    void pruneUnreadFields(EditState& state) const;

    DocumentStore& store;
    History& history;
    Callbacks callbacks;

    int presetLoadCount = 0;
    EditState gestureStartState;
    std::optional<Param> gestureParameter; ///< Set between `beginGesture` and `endGesture`.
    float gestureValue = 0.0F;
    std::optional<EditState> gestureEditState; ///< The result of the gesture's latest `editInGesture`.
    std::set<Param> editedParameters;          ///< Those whose automation gesture `editInGesture` has begun.
};

} // namespace octadrift
