#include "Model/ParameterTable.h"

#include "Model/Text.h"
#include "Model/UserError.h"

#include <algorithm>

namespace octadrift {

ParameterTable::ParameterTable(Product tableProduct)
    : product(tableProduct), specs(listParameters(getInfo(tableProduct))) {
    std::erase_if(specs, [this](const ParameterSpec& spec) {
        return !spec.isPresent || spec.product.value_or(product) != product;
    });
    std::sort(specs.begin(), specs.end(), [](const auto& a, const auto& b) {
        return std::pair(a.sinceFormat, a.id) < std::pair(b.sinceFormat, b.id);
    });
    hostIndices.fill(-1);
    for (std::size_t i = 0; i < specs.size(); ++i)
        hostIndices[toIndex(specs[i].id)] = static_cast<int>(i);
}

const ParameterTable& ParameterTable::forProduct(Product product) {
    static const std::array tables{ParameterTable(products[0]), ParameterTable(products[1])};
    return tables[static_cast<std::size_t>(product)];
}

const ParameterSpec* ParameterTable::findSpec(std::string_view key) const {
    const auto found =
        std::find_if(specs.begin(), specs.end(), [key](const auto& spec) { return spec.key == key; });
    return found == specs.end() ? nullptr : &*found;
}

const ParameterSpec& ParameterTable::requireSpec(std::string_view key) const {
    const std::string requestedKey = trimAndLowercase(key);
    if (const ParameterSpec* spec = findSpec(requestedKey))
        return *spec;

    const Product otherProduct = getOtherProduct(product);
    if (forProduct(otherProduct).findSpec(requestedKey) != nullptr)
        throw UserError(quoteText(key) + " is a parameter of " + std::string(getDisplayName(otherProduct)) +
                        ", not of " + std::string(getDisplayName(product)));
    std::vector<std::string> keys;
    keys.reserve(specs.size());
    for (const ParameterSpec& spec : specs)
        keys.push_back(spec.key);
    throw UserError("unknown parameter " + quoteText(key) + "; did you mean " +
                    findClosestMatch(requestedKey, keys) + "?");
}

const ParameterSpec& getParameterSpec(Param id) {
    const ParameterTable& firstTable = ParameterTable::forProduct(products[0]);
    return firstTable.contains(id) ? firstTable[id] : ParameterTable::forProduct(products[1])[id];
}

} // namespace octadrift
