#include "Model/RackOrder.h"

#include "Model/Text.h"
#include "Model/UserError.h"

#include <cassert>

namespace octadrift {

void moveModule(RackOrder& order, Section module, int index) {
    assert(std::ranges::count(order, module) == 1 && index >= 0 && index < std::ssize(order));
    for (int current = findModuleIndex(order, module); current != index;) {
        const int next = current + (current < index ? 1 : -1);
        std::swap(order[current], order[next]);
        current = next;
    }
}

void applyRackOrder(RackOrder& order, const std::vector<std::string>& keys, Product product) {
    const std::vector<std::string> validKeys = getModuleKeys(rackSections, product);
    order = rackSections;
    int listedCount = 0;
    std::string error;
    for (const std::string& key : keys) {
        const auto match = std::ranges::find(validKeys, trimAndLowercase(key));
        if (match == validKeys.end())
            error =
                "the rack has no module " + quoteText(key) + ": its modules are " + joinStrings(validKeys);
        else if (const Section module = requireSection(*match); findModuleIndex(order, module) < listedCount)
            error = "the rack's order lists " + *match + " twice";
        else
            moveModule(order, module, listedCount++);
    }
    if (!error.empty())
        throw UserError(error);
}

std::vector<std::string> getModuleKeys(const RackOrder& order, Product product) {
    std::vector<std::string> keys;
    for (const Section module : order)
        if (isRackModule(module, product))
            keys.push_back(getInfo(module).key);
    return keys;
}

} // namespace octadrift
