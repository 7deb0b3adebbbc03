#pragma once

#include "Gui/Controls/SourceHandle.h"
#include "Gui/View.h"

namespace octadrift {

/// Displays a lasting warning, or else the preset's description, above draggable chips for the sources that
/// have no tab.
class StatusPanel final : public View {
public:
    explicit StatusPanel(EditorSession& owner);
    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;

private:
    static constexpr int rowHeight = 27;
    static constexpr int chipsPerRow = 3;

    [[nodiscard]] int getChipsHeight() const;
    [[nodiscard]] Notification getWobbleNotification() const;
    [[nodiscard]] Notification getUnreadFieldNotification() const;
    /// In order of priority: unread fields, the wobble limit, the description.
    [[nodiscard]] Notification selectNotification() const;

    juce::OwnedArray<SourceChip> chips;
    Notification notification;
};

} // namespace octadrift
