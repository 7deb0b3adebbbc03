#pragma once

#include "Gui/Controls/Buttons.h"
#include "Gui/Controls/SourceHandle.h"
#include "Gui/Controls/Widgets.h"

namespace octadrift {

/// Displays a route's source or target. A click opens a menu that replaces it.
class RouteEndpoint final : public SourceHandle {
public:
    enum class Kind : std::uint8_t { source, target };

    RouteEndpoint(EditorSession& owner, int routeSlot, Kind kind);
    void update() override;
    void paint(juce::Graphics& g) override;

private:
    [[nodiscard]] juce::String getValueText() const override;

    int slot;
    bool isSource;
    Route route;
    bool isMuted = false;
    juce::String labelText;
};

/// One route's mute button, source, target, amount and remove button. Highlighted while the mouse is over the
/// route or its target.
class RouteRow final : public View {
public:
    RouteRow(EditorSession& owner, int routeSlot);
    void update() override;
    [[nodiscard]] Route getHoverRoute() const override { return session.getPatch().routes[slot]; }

    void paint(juce::Graphics& g) override;
    void resized() override;

    /// Scrolls the viewport to this row when one of its children gains the keyboard focus.
    void focusOfChildComponentChanged(FocusChangeType cause) override;

private:
    int slot;
    RouteEndpoint sourceEndpoint, targetEndpoint;
    AmountBar amountBar;
    IconButton muteButton, removeButton;
    std::pair<Source, bool> viewState{Source::none, false}; ///< The source, and whether highlighted.
};

} // namespace octadrift
