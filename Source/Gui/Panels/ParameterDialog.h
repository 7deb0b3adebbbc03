#pragma once

#include "Gui/Panels/SearchDialog.h"

namespace octadrift {

/// Lists the hosted plug-in's parameters, and maps the one that the user picks.
class ParameterDialog final : public SearchDialog {
public:
    explicit ParameterDialog(EditorSession& owner)
        : SearchDialog(owner, "Map a parameter", "Parameters", "Map") {
        addSearchRows();
    }

    void open();
    void visibilityChanged() override;

private:
    bool acceptEntry(std::size_t index) override;

    std::vector<std::uint64_t> keys; ///< Of each entry. See MappingKeys.
};

} // namespace octadrift
