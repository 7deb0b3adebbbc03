#pragma once

#include "Engine/Rack/Chain.h"
#include "Engine/Slot/PluginSlot.h"

namespace octadrift {

/// The modules that both plug-ins have, in the patch's order, followed by Width. A module that the patch
/// moves fades to its dry signal, changes position, and fades back in.
class Rack {
public:
    Rack(const TransportClock& clock, Product product);

    PluginSlot& getSlot() { return *slot; }

    void prepare(double sampleRate);
    void clear();
    /// Returns the context for the stages after the rack, which a hosted plug-in's latency delays.
    const ModuleContext& beginControlBlock(const ModuleContext& context) {
        return enabledEntries.empty() && isIdle() && !needsFullUpdate(context.controlBlock)
                   ? context
                   : beginModules(context);
    }
    const ModuleContext& beginControlBlock(ModuleContext&&) = delete; ///< The result may be the argument.

    void process(StereoSpan audio, int offset, int count);

    [[nodiscard]] bool isIdle() const { return activeEntries.empty(); }
    [[nodiscard]] double getTailSeconds() const;

private:
    struct Entry {
        Section section;
        std::unique_ptr<Module> module;
        bool isActive = false;
        bool isMoving = false;
    };

    [[nodiscard]] bool needsFullUpdate(const ControlBlock& controlBlock) const {
        return controlBlock.needsPatchUpdate() || isOrderChanging ||
               (slot->isSwitchedOff && !slot->isEmpty());
    }
    const ModuleContext& beginModules(const ModuleContext& context);
    void advanceMove(const RackOrder& requestedOrder, const ControlBlock& controlBlock);
    /// Marks the active modules that pass another active one on the way to `targetOrder`. Returns true if
    /// there are any.
    bool markMovingModules();
    void applyTargetOrder();
    void processMovingModule(Module& module, StereoSpan audio, int offset, int count) const;

    std::vector<Entry> entries; ///< In signal order. Width is last.
    PluginSlot* slot = nullptr; ///< `entries` owns it.
    RackOrder targetOrder = rackSections;
    MuteFade moveFade;
    bool isOrderChanging = false;
    std::vector<Entry*>
        enabledEntries; ///< Without those that only a patch change or a new plug-in can activate.
    std::vector<Entry*> activeEntries;
};

/// Adds the final stages of both plug-ins, which follow the effect's Mix: the output gain and the limiter.
void addMaster(Chain& chain);

} // namespace octadrift
