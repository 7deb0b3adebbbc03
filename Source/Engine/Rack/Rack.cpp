#include "Engine/Rack/Rack.h"

#include "Engine/Rack/Chorus.h"
#include "Engine/Rack/Delay.h"
#include "Engine/Rack/Drive.h"
#include "Engine/Rack/Limiter.h"
#include "Engine/Rack/OutputGain.h"
#include "Engine/Rack/Phaser.h"
#include "Engine/Rack/ResonatorEffect.h"
#include "Engine/Rack/Reverb.h"
#include "Engine/Rack/SpectralFilter.h"
#include "Engine/Rack/Width.h"

namespace octadrift {

Rack::Rack(const TransportClock& clock, Product product) {
#define MODULE(id, name, abbreviation, Class, ...)                                                           \
    if (isRackModule(Section::id, product))                                                                  \
        entries.push_back({Section::id, std::make_unique<Class>()});
#include "Model/Rows/Rack.inc"
#undef MODULE
    entries.push_back({Section::output, std::make_unique<Width>()});
    slot = &dynamic_cast<PluginSlot&>(*std::ranges::find(entries, Section::plugin, &Entry::section)->module);
    slot->clock = &clock;
    enabledEntries.reserve(entries.size());
    activeEntries.reserve(entries.size());
}

void Rack::prepare(double sampleRate) {
    for (const Entry& entry : entries)
        entry.module->prepare(sampleRate);
}

void Rack::clear() {
    for (const Entry& entry : entries)
        entry.module->clear();
}

void Rack::applyTargetOrder() {
    std::ranges::sort(entries, {},
                      [this](const Entry& entry) { return findModuleIndex(targetOrder, entry.section); });
}

bool Rack::markMovingModules() {
    bool hasMovingModule = false;
    for (auto first = entries.begin(); first != entries.end(); ++first) {
        for (auto second = first + 1; second != entries.end(); ++second) {
            if (!first->isActive || !second->isActive ||
                findModuleIndex(targetOrder, first->section) < findModuleIndex(targetOrder, second->section))
                continue;
            // The slot delays even its dry signal, so it stays as it is while the other module passes it.
            first->isMoving = first->section != Section::plugin;
            second->isMoving = second->section != Section::plugin;
            hasMovingModule = true;
        }
    }
    return hasMovingModule;
}

void Rack::advanceMove(const RackOrder& requestedOrder, const ControlBlock& controlBlock) {
    if (controlBlock.isFirst)
        moveFade.jumpTo(/*isMuted=*/false);
    if (moveFade.getGain().isConstantAt(1.0F)) {
        for (Entry& entry : entries)
            entry.isMoving = false;
        if (!controlBlock.isFirst && targetOrder == requestedOrder)
            return;
        targetOrder = requestedOrder;
        if (controlBlock.isFirst || !markMovingModules())
            return applyTargetOrder();
        moveFade.start();
    }
    moveFade.advance(controlBlock, /*isMuted=*/false);
    if (moveFade.getGain().isConstantAt(0.0F))
        applyTargetOrder();
}

const ModuleContext& Rack::beginModules(const ModuleContext& context) {
    if (needsFullUpdate(context.controlBlock)) {
        const RackOrder& requestedOrder = context.routing.getPatch().order;
        advanceMove(requestedOrder, context.controlBlock);
        isOrderChanging = targetOrder != requestedOrder || !moveFade.getGain().isConstantAt(1.0F);
        enabledEntries.clear();
        for (Entry& entry : entries)
            enabledEntries.push_back(&entry);
    }
    const ModuleContext* moduleContext = &context;
    activeEntries.clear();
    bool hasSwitchedOff = false;
    for (Entry* entry : enabledEntries) {
        entry->isActive = entry->module->beginControlBlock(*moduleContext);
        hasSwitchedOff = hasSwitchedOff || entry->module->isSwitchedOff;
        if (!entry->isActive)
            continue;
        activeEntries.push_back(entry);
        if (entry->section == Section::plugin)
            moduleContext = &slot->delayContext(context);
    }
    if (hasSwitchedOff)
        std::erase_if(enabledEntries, [](const Entry* entry) { return entry->module->isSwitchedOff; });
    return *moduleContext;
}

void Rack::processMovingModule(Module& module, StereoSpan audio, int offset, int count) const {
    // The input fades too, or its discontinuity would return in the module's echoes.
    const SignalView fade = moveFade.getGain().getView(offset);
    StereoBuffer wet{};
    for (int channel = 0; channel < getChannelCount(audio); ++channel) {
        std::copy_n(audio[channel], count, wet[channel].data());
        multiply(wet[channel].data(), fade, count);
    }
    module.process({wet[0].data(), audio[1] != nullptr ? wet[1].data() : nullptr}, offset, count);
    for (int channel = 0; channel < getChannelCount(audio); ++channel)
        crossfade(audio[channel], wet[channel].data(), fade, count);
}

void Rack::process(StereoSpan audio, int offset, int count) {
    for (const Entry* entry : activeEntries) {
        if (entry->isMoving)
            processMovingModule(*entry->module, audio, offset, count);
        else
            entry->module->process(audio, offset, count);
    }
}

double Rack::getTailSeconds() const {
    double seconds = 0.0;
    for (const Entry* entry : activeEntries)
        seconds += entry->module->getTailSeconds();
    return seconds;
}

void addMaster(Chain& chain) {
    chain.addModule<OutputGain>();
    chain.addModule<Limiter>();
}

} // namespace octadrift
