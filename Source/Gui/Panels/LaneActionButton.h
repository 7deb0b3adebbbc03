#pragma once

#include "Gui/Controls/Buttons.h"
#include "Gui/View.h"

namespace octadrift {

/// The command on a lane's page: Link on the Link page, and Send alone on the Send page.
class LaneActionButton final : public View {
public:
    LaneActionButton(EditorSession& owner, int laneIndex, Page lanePage);

    void update() override;
    void resized() override { button.setBounds(getLocalBounds()); }

    const Page page;

private:
    int lane;
    PushButton button;
};

} // namespace octadrift
