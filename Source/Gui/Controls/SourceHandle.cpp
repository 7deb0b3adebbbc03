#include "Gui/Controls/SourceHandle.h"

#include "Gui/Accessibility.h"
#include "Gui/Controls/ControlMenus.h"
#include "Gui/Controls/SectionMenu.h"
#include "Model/SectionEdits.h"
#include "Model/ValueText.h"

namespace octadrift {
namespace {

juce::ScaledImage createDragImage(Source source, const juce::String& name, float scale) {
    const juce::Rectangle<int> area(74, 22);
    const float pixelScale = 2.0F * scale;
    juce::Image image(juce::Image::ARGB, juce::roundToInt(74.0F * pixelScale),
                      juce::roundToInt(22.0F * pixelScale), true);
    juce::Graphics g(image);
    g.addTransform(juce::AffineTransform::scale(pixelScale));
    g.setColour(colours::getColour(source));
    g.fillRoundedRectangle(area.toFloat(), 11.0F);
    drawTextLine(g, name, area, 12.0F, colours::window, juce::Justification::centred, FontWeight::bold);
    return {image, pixelScale};
}

} // namespace

Source decodeDragSource(const juce::var& description) {
    return description.isInt() ? static_cast<Source>(static_cast<int>(description)) : Source::none;
}

Source getDraggedSource(juce::Component& component) {
    const auto* container = juce::DragAndDropContainer::findParentDragContainerFor(&component);
    return container != nullptr ? decodeDragSource(container->getCurrentDragDescription()) : Source::none;
}

SourceHandle::SourceHandle(EditorSession& owner, const juce::String& title, Source dragSource)
    : View(owner), source(dragSource) {
    setTitle(title);
    setWantsKeyboardFocus(true);
    setMouseClickGrabsKeyboardFocus(false);
    setRepaintsOnMouseActivity(true);
}

void SourceHandle::focusGained(FocusChangeType cause) {
    View::focusGained(cause);
    session.selection.activeSection = section.value_or(session.selection.activeSection);
}

void SourceHandle::showMenu() {
    if (!section)
        return onPress();
    juce::PopupMenu menu;
    addSectionItems(menu, session, *section);
    addMenuItems(menu);
    if (source != Source::none) {
        menu.addSeparator();
        menu.addSubMenu("Route to", createTargetMenu(session, source, [this](Route route) {
                            session.documentEditor.addRoute(route);
                        }));
    }
    session.showMenu(menu, *this);
}

void SourceHandle::mouseDown(const juce::MouseEvent& event) {
    session.selection.activeSection = section.value_or(session.selection.activeSection);
    // Otherwise Delete would reset the previously focused control.
    if (section && isShowing())
        grabKeyboardFocus();
    if (event.mods.isPopupMenu())
        showMenu();
}

void SourceHandle::mouseDrag(const juce::MouseEvent& event) {
    if (source == Source::none || isDragging || event.mods.isPopupMenu() ||
        event.getDistanceFromDragStart() < 6)
        return;
    isDragging = true;
    const juce::Point<int> offset(8, -26);
    juce::DragAndDropContainer::findParentDragContainerFor(this)->startDragging(
        toIndex(source), this,
        createDragImage(source, toJuce(getDisplayName(source, session.getDocument().info)),
                        getApproximateScaleFactorForComponent(this)),
        false, &offset);
}

void SourceHandle::mouseUp(const juce::MouseEvent& event) {
    const bool wasDragging = std::exchange(isDragging, false);
    if (!wasDragging && !event.mods.isPopupMenu() && contains(event.getPosition()))
        onPress();
}

bool SourceHandle::keyPressed(const juce::KeyPress& key) {
    if (key == juce::KeyPress::returnKey)
        onPress();
    else if (key == juce::KeyPress(juce::KeyPress::F10Key, juce::ModifierKeys::shiftModifier, 0))
        showMenu();
    else if (section && (key == juce::KeyPress::deleteKey || key == juce::KeyPress::backspaceKey))
        session.documentEditor.editPatch(
            [targetSection = *section](Patch& patch) { resetSection(patch, targetSection); });
    else
        return false;
    return true;
}

std::unique_ptr<juce::AccessibilityHandler> SourceHandle::createAccessibilityHandler() {
    AccessibleInterface accessible{.role = juce::AccessibilityRole::button,
                                   .getValue = [this] { return getValueText(); },
                                   .press = [this] { onPress(); },
                                   .showMenu = [this] { showMenu(); }};
    // JUCE has no role for a tab.
    if (isSelectedTab()) {
        accessible.role = juce::AccessibilityRole::radioButton;
        accessible.isChecked = [this] { return isSelectedTab() == true; };
    }
    return makeAccessibilityHandler(*this, accessible);
}

bool SourceHandle::isInterestedInDragSource(const SourceDetails& details) {
    return activatesOnDragHover && details.sourceComponent != this;
}

void SourceHandle::timerCallback() {
    stopTimer();
    onPress();
}

SourceChip::SourceChip(EditorSession& owner, Source displayedSource)
    : SourceHandle(owner, "Route " + toJuce(getDisplayName(displayedSource)), displayedSource) {
    setTooltip("Drag onto a knob to route it, or click for a list of targets.");
    onPress = [this] {
        session.showMenu(createTargetMenu(session, source,
                                          [this](Route route) { session.documentEditor.addRoute(route); }),
                         *this);
    };
}

juce::String SourceChip::getValueText() const {
    return toJuce(formatQuantity(Unit::fraction, session.getPreview().getValue(source)));
}

void SourceChip::update() {
    updateViewState(levelWidth, juce::roundToInt(std::abs(session.getPreview().getValue(source)) *
                                                 static_cast<float>(getWidth() - 12)));
}

void SourceChip::paint(juce::Graphics& g) {
    drawControlBackground(g, *this);
    drawTextLine(g, toJuce(getDisplayName(source)), getLocalBounds(), 11.5F, colours::getColour(source));
    g.setColour(colours::getColour(source).withAlpha(0.5F));
    if (levelWidth > 0)
        g.fillRect(6, getHeight() - 2, levelWidth, 2);
    drawFocusOutline(g, *this);
}

} // namespace octadrift
