#include "Gui/Panels/RoutesPanel.h"

#include "Gui/Controls/ControlMenus.h"
#include "Gui/Panels/RouteRow.h"

namespace octadrift {
namespace {

constexpr int routeRowHeight = 36;

} // namespace

RoutesPanel::RoutesPanel(EditorSession& owner) : View(owner) {
    for (int slot = 0; slot < routeCount; ++slot)
        rowContainer.addChildComponent(rows.add(new RouteRow(session, slot)));
    viewport.setViewedComponent(&rowContainer, false);
    viewport.setScrollBarsShown(true, false);
    viewport.setScrollBarThickness(7);
    viewport.setWantsKeyboardFocus(false);
    addAndMakeVisible(addButton);
    addAndMakeVisible(viewport);
    addAndMakeVisible(statusPanel);

    addButton.onClick = [this] {
        juce::PopupMenu menu;
        for (const Source source : getInfo(session.getPatch().product).sources)
            menu.addSubMenu(toJuce(getDisplayName(source, session.getDocument().info)),
                            createTargetMenu(session, source, [this](Route route) {
                                session.documentEditor.addRoute(route);
                            }));
        session.showMenu(menu, addButton);
    };
}

void RoutesPanel::update() {
    const Routes previous = displayedRoutes;
    if (!updateViewState(displayedRoutes, session.getPatch().routes))
        return;
    layOutRows();
    // Scroll a newly added route into view.
    const auto firstChanged =
        std::mismatch(displayedRoutes.begin(), displayedRoutes.end(), previous.begin()).first;
    if (firstChanged->isConnected())
        viewport.setViewPosition(0,
                                 rows[static_cast<int>(firstChanged - displayedRoutes.begin())]->getBottom() -
                                     viewport.getHeight());
}

void RoutesPanel::layOutRows() {
    const int width = viewport.getWidth() - viewport.getScrollBarThickness();
    int height = 0;
    for (int slot = 0; slot < routeCount; ++slot) {
        rows[slot]->setVisible(displayedRoutes[slot] != Route{});
        rows[slot]->setBounds(0, height, width, routeRowHeight);
        height += displayedRoutes[slot] != Route{} ? routeRowHeight : 0;
    }
    rowContainer.setSize(width, height);
}

void RoutesPanel::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(8, 8);
    addButton.setBounds(area.removeFromTop(24).removeFromRight(52));
    statusPanel.setBounds(
        area.removeFromBottom(getInfo(session.getPatch().product).isInstrument ? 131 : 104).translated(1, 2));
    area.removeFromTop(6);
    viewport.setBounds(
        area.withTrimmedRight(-4).withHeight(area.getHeight() / routeRowHeight * routeRowHeight));
    layOutRows();
}

void RoutesPanel::paint(juce::Graphics& g) {
    drawPanel(g, getLocalBounds());
    const auto usedSlotCount = static_cast<int>(std::count_if(displayedRoutes.begin(), displayedRoutes.end(),
                                                              [](Route route) { return route != Route{}; }));
    drawTextLine(g, "Routes", {14, 8, 60, 24}, 13.0F, colours::text, juce::Justification::centredLeft,
                 FontWeight::bold);
    drawTextLine(g, juce::String(usedSlotCount) + " of " + juce::String(routeCount), {68, 8, 80, 24}, 11.5F,
                 colours::secondary, juce::Justification::centredLeft);
    if (usedSlotCount == 0)
        drawTextLine(g, "Drag a lane or another source onto a knob.",
                     viewport.getBounds().withTrimmedBottom(16), 12.0F, colours::secondary);
}

} // namespace octadrift
