#include "Gui/Panels/ParameterDialog.h"

namespace octadrift {

void ParameterDialog::open() {
    const PluginInstance* instance = session.slot.getLoader().getInstance();
    if (instance == nullptr)
        return;
    keys.clear();
    std::vector<RowList::Row> entryRows;
    for (const HostedParameter& parameter : instance->getParameters().getAll()) {
        keys.push_back(parameter.key);
        const bool isMapped = std::ranges::count(session.getPatch().mappingKeys, parameter.key) > 0;
        entryRows.push_back({toJuce(parameter.mapping.name),
                             toJuce(parameter.formatPosition(parameter.getPosition())),
                             isMapped ? "Mapped" : ""});
    }
    setEntries(std::move(entryRows));
    showSearch();
}

void ParameterDialog::visibilityChanged() {
    if (!isVisible())
        session.slot.cancelMapping();
}

bool ParameterDialog::acceptEntry(std::size_t index) {
    session.slot.finishMapping(keys[index]);
    return true;
}

} // namespace octadrift
