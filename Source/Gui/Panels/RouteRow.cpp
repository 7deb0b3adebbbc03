#include "Gui/Panels/RouteRow.h"

#include "Gui/Controls/ControlMenus.h"
#include "Model/RouteAmount.h"

namespace octadrift {

RouteEndpoint::RouteEndpoint(EditorSession& owner, int routeSlot, Kind kind)
    : SourceHandle(owner,
                   "Route " + juce::String(routeSlot + 1) + (kind == Kind::source ? " source" : " target")),
      slot(routeSlot), isSource(kind == Kind::source) {
    setTooltip(getTitle() + ". Click to change it.");
    onPress = [this] {
        if (!route.isConnected())
            return;
        const auto replaceRoute = [this](Route newRoute) {
            session.documentEditor.editPatch([&](Patch& patch) { changeRoute(patch, slot, newRoute); });
        };
        session.showMenu(isSource ? createSourceMenu(session.getDocument(), route.target, replaceRoute, route)
                                  : createTargetMenu(session, route.source, replaceRoute, route),
                         *this);
    };
}

void RouteEndpoint::update() {
    const Patch& patch = session.getPatch();
    updateViewState(route, patch.routes[slot]);
    updateViewState(isMuted, patch.mutedRoutes.test(static_cast<std::size_t>(slot)));
    updateViewState(labelText, getValueText());
}

void RouteEndpoint::paint(juce::Graphics& g) {
    if (isMouseOver())
        drawControlBackground(g, *this);
    const juce::Colour activeColour = isSource ? colours::getColour(route.source) : colours::text;
    g.setColour(isMuted ? colours::secondary : activeColour);
    g.setFont(createUiFont(12.0F, getBoldIf(isSource)));
    g.drawFittedText(labelText, getLocalBounds().withTrimmedLeft(isSource ? 2 : 5),
                     juce::Justification::centredLeft, 1, 0.7F);
    drawFocusOutline(g, *this);
}

juce::String RouteEndpoint::getValueText() const {
    if (!route.isConnected())
        return isSource ? "?" : "Could not be read";
    if (isSource)
        return toJuce(getDisplayName(route.source, session.getDocument().info));
    return session.slot.getParameterName(route.target);
}

RouteRow::RouteRow(EditorSession& owner, int routeSlot)
    : View(owner), slot(routeSlot), sourceEndpoint(owner, slot, RouteEndpoint::Kind::source),
      targetEndpoint(owner, slot, RouteEndpoint::Kind::target), amountBar(owner, slot),
      muteButton(IconButton::Icon::dot, "Route " + juce::String(slot + 1) + " enabled",
                 [this] {
                     session.documentEditor.editPatch(
                         [this](Patch& patch) { patch.mutedRoutes[slot].flip(); });
                 }),
      removeButton(IconButton::Icon::remove, "Remove route " + juce::String(slot + 1),
                   [this] { session.documentEditor.removeRoute(slot); }) {
    muteButton.setTooltip("Mutes or unmutes this route.");
    for (Component* child : std::initializer_list<Component*>{&muteButton, &sourceEndpoint, &amountBar,
                                                              &targetEndpoint, &removeButton})
        addAndMakeVisible(child);
}

void RouteRow::update() {
    const Route route = getHoverRoute();
    const Route hoveredRoute = session.selection.hoveredRoute;
    const bool isHighlighted =
        route.isConnected() && (hoveredRoute == route || hoveredRoute == Route{Source::none, route.target});
    if (updateViewState(viewState, {route.source, isHighlighted}))
        muteButton.setIconColour(colours::getColour(route.source));
    muteButton.setToggleState(!session.getPatch().mutedRoutes[slot], juce::dontSendNotification);
}

void RouteRow::paint(juce::Graphics& g) {
    if (viewState.second)
        drawControlBackground(g, *this, colours::getColour(viewState.first).withAlpha(0.1F));
}

void RouteRow::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(0, 1);
    removeButton.setBounds(area.removeFromRight(18).withHeight(20));
    muteButton.setBounds(area.removeFromLeft(18).withHeight(20));
    sourceEndpoint.setBounds(area.removeFromLeft(60).withHeight(20));
    amountBar.setBounds(area);
    targetEndpoint.setBounds(area.withHeight(20).withTrimmedRight(70));
}

void RouteRow::focusOfChildComponentChanged(FocusChangeType /*cause*/) {
    auto* viewport = findParentComponentOfClass<juce::Viewport>();
    if (hasKeyboardFocus(true) && !viewport->getViewArea().contains(getBounds()))
        viewport->setViewPosition(0, getY());
}

} // namespace octadrift
