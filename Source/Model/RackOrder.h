#pragma once

#include "Model/Section.h"

#include <algorithm>
#include <vector>

namespace octadrift {

/// The rack's modules, first to last. Each of `rackSections` occurs once.
using RackOrder = std::array<Section, rackSections.size()>;

constexpr bool isRackModule(Section section, Product product) {
    return std::ranges::find(rackSections, section) != rackSections.end() && !isInVoice(section, product);
}

/// Returns the index of `module` in `order`.
constexpr int findModuleIndex(const RackOrder& order, Section module) {
    return static_cast<int>(std::ranges::find(order, module) - order.begin());
}

/// Moves `module` to `index`, and keeps the order of the others.
void moveModule(RackOrder& order, Section module, int index);

/// Sets `order` to the modules that `keys` name, followed by the others in the default order. If a key is
/// unknown or repeated, applies the other keys and then throws a UserError.
void applyRackOrder(RackOrder& order, const std::vector<std::string>& keys, Product product);
std::vector<std::string> getModuleKeys(const RackOrder& order, Product product);

} // namespace octadrift
