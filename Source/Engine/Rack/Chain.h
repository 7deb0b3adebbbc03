#pragma once

#include "Engine/Rack/Module.h"

#include <memory>
#include <vector>

namespace octadrift {

/// Modules in signal order. Modules that are inactive in a control block are skipped.
class Chain {
public:
    template <typename M, typename... Arguments>
    M& addModule(Arguments&&... arguments) {
        auto module = std::make_unique<M>(std::forward<Arguments>(arguments)...);
        M& added = *module;
        modules.push_back(std::move(module));
        return added;
    }

    /// Call it after the last `addModule`.
    void prepare(double sampleRate);
    void clear();
    void beginControlBlock(const ModuleContext& context) {
        if (!enabledModules.empty() || !isIdle() || context.controlBlock.needsPatchUpdate())
            beginModules(context);
    }
    void process(StereoSpan audio, int offset, int count) {
        assert(isWithinControlBlock(offset, count));
        for (Module* module : activeModules)
            module->process(audio, offset, count);
    }

    [[nodiscard]] bool isIdle() const { return activeModules.empty(); }
    [[nodiscard]] double getTailSeconds() const;
    [[nodiscard]] int getLatencySamples(const ParameterValues& values) const;

private:
    void beginModules(const ModuleContext& context);

    std::vector<std::unique_ptr<Module>> modules;
    std::vector<Module*> enabledModules, activeModules;
};

} // namespace octadrift
