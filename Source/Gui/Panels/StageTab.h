#pragma once

#include "Gui/Panels/Pages.h"

namespace octadrift {

/// The tab of one stage of the chain: its switch and name, underlined in the colours of the sources that
/// modulate it. A rack module's tab can be dragged to another position.
class StageTab final : public Pages::Tab {
public:
    StageTab(EditorSession& owner, Pages& parent, const PageInfo& info);

    [[nodiscard]] const PageInfo& getPage() const { return page; }
    /// True for a module of the rack, whose position can change.
    [[nodiscard]] bool isMovable() const { return isRackModule(page.section, session.getPatch().product); }
    /// True for a stage that has a tab only while it is in use.
    [[nodiscard]] bool isOptional() const {
        return isMovable() || page.section == Section::resonator || page.section == Section::wobble;
    }
    /// True if the stage is on, or has a route or a plug-in.
    [[nodiscard]] bool hasContent() const;
    [[nodiscard]] bool isInUse() const { return isCurrentPage() || hasContent(); }

    /// The width at which the title just fits.
    [[nodiscard]] int getMinWidth() const;

    /// Called to move the module past `tabCount` visible tabs, to the left if it is negative.
    std::function<void(int tabCount)> onMove;
    /// Called when a drag has left the tab at a new position.
    std::function<void()> onDrop;
    /// Called after the user has removed the stage.
    std::function<void()> onRemove;

    void update() override;
    void paint(juce::Graphics& g) override;
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& event) override;
    bool keyPressed(const juce::KeyPress& key) override;
    void itemDropped(const SourceDetails& details) override;

private:
    static constexpr int switchWidth = 22, gripWidth = 12;

    struct ViewState {
        bool isOn = true;
        std::vector<Source> modulators;
        bool isHighlighted = false;
        juce::String title{};
        bool operator==(const ViewState&) const = default;
    };

    [[nodiscard]] juce::String getValueText() const override {
        return viewState.title + (viewState.isOn ? ", on" : ", off");
    }
    void addMenuItems(juce::PopupMenu& menu) override;
    void removeStage();
    void updateTooltip();

    Param enableParam;
    float lastEnabledValue = 1.0F;
    int dragStartX = 0, grabOffsetX = 0;
    bool isBeingDragged = false;
    ViewState viewState;
};

} // namespace octadrift
