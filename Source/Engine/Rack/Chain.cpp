#include "Engine/Rack/Chain.h"

namespace octadrift {

void Chain::prepare(double sampleRate) {
    enabledModules.reserve(modules.size());
    activeModules.reserve(modules.size());
    for (const auto& module : modules)
        module->prepare(sampleRate);
}

void Chain::clear() {
    for (const auto& module : modules)
        module->clear();
}

void Chain::beginModules(const ModuleContext& context) {
    if (context.controlBlock.needsPatchUpdate()) {
        enabledModules.clear();
        for (const auto& module : modules)
            enabledModules.push_back(module.get());
    }
    activeModules.clear();
    bool hasSwitchedOff = false;
    for (Module* module : enabledModules) {
        if (module->beginControlBlock(context))
            activeModules.push_back(module);
        hasSwitchedOff = hasSwitchedOff || module->isSwitchedOff;
    }
    if (hasSwitchedOff)
        std::erase_if(enabledModules, [](const Module* module) { return module->isSwitchedOff; });
}

double Chain::getTailSeconds() const {
    double seconds = 0.0;
    for (const Module* module : activeModules)
        seconds += module->getTailSeconds();
    return seconds;
}

int Chain::getLatencySamples(const ParameterValues& values) const {
    int samples = 0;
    for (const auto& module : modules)
        samples += module->getLatencySamples(values);
    return samples;
}

} // namespace octadrift
