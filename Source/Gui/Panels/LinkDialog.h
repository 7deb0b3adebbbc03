#pragma once

#include "Gui/Panels/Dialog.h"

namespace octadrift {

/// Asks for the name of a new group of linked lanes.
class LinkDialog final : public Dialog {
public:
    explicit LinkDialog(EditorSession& owner) : Dialog(owner, "New group", "Link") { addRow(nameField); }

    void open(int laneToLink) {
        lane = laneToLink;
        nameField.setText(toJuce(session.getDocument().info.name + " " +
                                 std::string(getDisplayName(getLaneGenerator(lane)))),
                          false);
        showDialog();
    }

private:
    bool confirm() override {
        return session.links.createGroup(lane, nameField.getText().trim().toStdString());
    }

    int lane = 0;
    TextField nameField{"Name"};
};

} // namespace octadrift
