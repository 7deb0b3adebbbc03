#include "Gui/Panels/StageTab.h"

#include "Gui/Controls/SectionMenu.h"
#include "Gui/Controls/SourceNames.h"
#include "Model/SlotEdits.h"

namespace octadrift {

namespace {

Section findPageSection(const Patch& patch, Page page) {
    return std::ranges::find(patch.getTable().getSpecs(), page, &ParameterSpec::page)->section;
}

} // namespace

StageTab::StageTab(EditorSession& owner, Pages& parent, const PageInfo& info)
    : Tab(owner, parent, info), enableParam(getInfo(info.section).enableParam) {
    section = findPageSection(session.getPatch(), info.page);
    viewState.title = getTitle();
    updateTooltip();
}

void StageTab::updateTooltip() {
    setTooltip((describeModulators(viewState.modulators, session.getDocument().info) +
                (enableParam == Param::count ? " " : " Click the dot to switch it on or off. ") +
                (isMovable() ? "Drag it to change the order. " : "") + "Right-click to copy or paste.")
                   .trim());
}

int StageTab::getMinWidth() const {
    return measureTextWidth(viewState.title, 12.5F, FontWeight::bold) +
           (enableParam == Param::count ? 14 : switchWidth + (isMovable() ? gripWidth : 6));
}

bool StageTab::hasContent() const {
    const Patch& patch = session.getPatch();
    const auto targetsPage = [this](Route route) {
        return route.isConnected() && page.contains(getParameterSpec(route.target).page);
    };
    return patch.isSectionEnabled(page.section) || std::ranges::any_of(patch.routes, targetsPage) ||
           (page.section == Section::plugin && session.getDocument().info.plugin);
}

void StageTab::update() {
    const Patch& patch = session.getPatch();
    ViewState nextState{enableParam == Param::count || patch.values[enableParam] > 0.0F, {}};
    nextState.isHighlighted = session.selection.hoveredRoute.isConnected() &&
                              page.contains(getParameterSpec(session.selection.hoveredRoute.target).page);
    for (int slot = 0; slot < routeCount; ++slot)
        if (const Route route = patch.routes[slot];
            route.isConnected() && !patch.mutedRoutes[slot] &&
            page.contains(getParameterSpec(route.target).page) &&
            std::ranges::count(nextState.modulators, route.source) == 0)
            nextState.modulators.push_back(route.source);
    if (enableParam != Param::count && nextState.isOn)
        lastEnabledValue = patch.values[enableParam];
    const std::optional<SlotContent>& plugin = session.getDocument().info.plugin;
    nextState.title = page.section == Section::plugin && plugin ? toJuce(plugin->reference.name) : getTitle();
    const bool hasNewTitle = nextState.title != viewState.title;
    if (updateViewState(viewState, nextState))
        updateTooltip();
    if (hasNewTitle)
        getParentComponent()->resized();
}

void StageTab::mouseDown(const juce::MouseEvent& event) {
    dragStartX = getX();
    grabOffsetX = event.x;
    Tab::mouseDown(event);
}

void StageTab::mouseDrag(const juce::MouseEvent& event) {
    constexpr int minDragPixels = 6;
    const int distance = event.getEventRelativeTo(getParentComponent()).x - grabOffsetX - dragStartX;
    isBeingDragged =
        isMovable() && !event.mods.isPopupMenu() && (isBeingDragged || std::abs(distance) >= minDragPixels);
    if (!isBeingDragged)
        return;
    toFront(false);
    setTopLeftPosition(std::clamp(dragStartX + distance, 0, getParentWidth() - getWidth()), getY());
}

void StageTab::mouseUp(const juce::MouseEvent& event) {
    if (isBeingDragged) {
        isBeingDragged = false;
        return onDrop();
    }
    if (enableParam != Param::count && event.x < switchWidth && !event.mods.isPopupMenu() &&
        contains(event.getPosition()))
        session.documentEditor.setParameter(enableParam, viewState.isOn ? 0.0F : lastEnabledValue);
    Tab::mouseUp(event);
}

bool StageTab::keyPressed(const juce::KeyPress& key) {
    const bool isLeft = key.isKeyCode(juce::KeyPress::leftKey);
    if (!isMovable() || !key.getModifiers().isShiftDown() ||
        !(isLeft || key.isKeyCode(juce::KeyPress::rightKey)))
        return Tab::keyPressed(key);
    onMove(isLeft ? -1 : 1);
    return true;
}

void StageTab::itemDropped(const SourceDetails& details) {
    Tab::itemDropped(details);
    if (page.section != Section::plugin)
        return;
    onPress();
    session.slot.startMapping(decodeDragSource(details.description));
}

void StageTab::addMenuItems(juce::PopupMenu& menu) {
    if (page.secondPage)
        addSectionItems(menu, session, findPageSection(session.getPatch(), *page.secondPage));
    if (!isOptional())
        return;
    menu.addSeparator();
    if (isMovable()) {
        menu.addItem("Move earlier", [this] { onMove(-1); });
        menu.addItem("Move later", [this] { onMove(1); });
    }
    menu.addItem("Remove", [this] { removeStage(); });
}

void StageTab::removeStage() {
    session.documentEditor.editSlot([this](Patch& patch, PresetInfo& info) {
        if (page.section == Section::plugin)
            removePlugin(patch, info);
        patch.disableSection(page.section);
        patch.disconnectRoutesTo(page.section);
    });
    onRemove();
}

void StageTab::paint(juce::Graphics& g) {
    drawControlBackground(
        g, *this, viewState.isHighlighted ? colours::track.brighter(0.1F) : colours::controlBackground);
    juce::Rectangle<float> area = getLocalBounds().toFloat();
    g.setColour(colours::oscillator);
    if (isCurrentPage())
        g.drawRoundedRectangle(area.reduced(0.75F), smallCornerRadius, 1.5F);
    if (enableParam != Param::count) {
        g.setColour(viewState.isOn ? colours::oscillator : colours::track.brighter(0.15F));
        g.fillEllipse(
            area.removeFromLeft(switchWidth).withSizeKeepingCentre(10.0F, 10.0F).translated(2.0F, 0.0F));
        area.removeFromRight(isMovable() ? 4.0F : 6.0F);
    }
    if (isMovable()) {
        const juce::Point<float> centre = area.removeFromRight(gripWidth - 4.0F).getCentre();
        g.setColour(colours::secondary);
        for (const float x : {-2.0F, 2.0F})
            for (const float y : {-5.0F, -1.0F, 3.0F})
                g.fillEllipse(centre.x + x, centre.y + y, 2.0F, 2.0F);
    }
    drawTextLine(g, viewState.title, area.toNearestInt(), 12.5F,
                 viewState.isOn ? colours::text : colours::secondary, juce::Justification::centred,
                 getBoldIf(isCurrentPage()));
    juce::Rectangle<float> underline = area.removeFromBottom(4.0F).withSizeKeepingCentre(36.0F, 2.0F);
    for (const Source modulator : viewState.modulators) {
        g.setColour(colours::getColour(modulator));
        g.fillRect(underline.removeFromLeft(36.0F / static_cast<float>(viewState.modulators.size())));
    }
    drawFocusOutline(g, *this);
}

} // namespace octadrift
