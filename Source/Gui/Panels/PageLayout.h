#pragma once

#include "Model/ParameterSpec.h"

namespace octadrift {

/// The picture beside the controls of a stage of the chain. `hostedPlugin` has its own controls.
enum class StageView : std::uint8_t {
    none,
    spectrum,
    frequencyResponse,
    envelope,
    transferCurve,
    impulseResponse,
    partials,
    spectralMap,
    hostedPlugin
};

/// A tab of the editor.
struct PageInfo {
    std::string name;
    Page page;
    Section section = Section::output; ///< The section whose enable switch is on the tab.
    StageView view = StageView::none;
    std::optional<Page> secondPage{};   ///< Its controls share the tab.
    std::vector<std::string> aliases{}; ///< Other names that select the tab.
    std::string summary{};              ///< What an optional stage does, for the menu that adds it.

    [[nodiscard]] bool contains(Page other) const { return other == page || other == secondPage; }
};

/// The tabs of the chain, in the default signal order.
std::vector<PageInfo> getChainPages(Product product);
std::vector<PageInfo> getGeneratorPages(Generator generator);
/// The parameter whose control is beside the level meter in the header.
Param getHeaderParam(Product product);

} // namespace octadrift
