#pragma once

#include "Model/EditState.h"

namespace octadrift {

/// The document that a DocumentEditor edits, and the host that observes it. PatchProcessor implements this
/// interface with JUCE, and the model's tests implement it in memory. The host may change any parameter
/// between two calls.
class DocumentStore {
public:
    virtual ~DocumentStore() = default;

    [[nodiscard]] virtual Document getDocument() const = 0;
    [[nodiscard]] virtual EditState getEditState() const = 0;
    [[nodiscard]] virtual float getValue(Param id) const = 0;
    /// The number of times that the host has restored a state.
    [[nodiscard]] virtual int getRestoreCount() const = 0;

    /// Writes the hosted plug-in's current state to the document's SharedPluginState. This can be slow.
    virtual void capturePluginState() = 0;

    /// Constrains `value` to the parameter's range, stores it, and notifies the host.
    virtual void setValue(Param id, float value) = 0;
    /// Stores the differences between `from` and `to` atomically, and notifies the host. Values that are
    /// equal in both are not written, because the host may be automating them. The key pitches are derived
    /// from the stored tuning, not read from `to`.
    virtual void changeState(const EditState& from, const EditState& to) = 0;

    /// Sends the fields that the user has edited to the other lanes of the group.
    virtual void publishLaneEdit(int lane, const LaneFields& fields) = 0;

    /// The host records the changes to `id` between these two calls as one automation gesture.
    virtual void beginAutomationGesture(Param id) = 0;
    virtual void endAutomationGesture(Param id) = 0;

    /// As `changeState`, within an automation gesture for each parameter that changes.
    void changeStateInGestures(const EditState& from, const EditState& to);
};

} // namespace octadrift
