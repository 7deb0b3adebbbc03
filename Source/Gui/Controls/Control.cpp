#include "Gui/Controls/Control.h"

#include "Gui/Accessibility.h"
#include "Gui/BarPosition.h"
#include "Gui/Controls/ControlMenus.h"
#include "Gui/Controls/DelaySyncText.h"
#include "Gui/Controls/SourceHandle.h"
#include "Gui/Controls/SourceNames.h"
#include "Model/Relevance.h"
#include "Model/RouteAmount.h"
#include "Model/Text.h"
#include "Model/ValueText.h"

namespace octadrift {
namespace {

enum ControlTimerId : std::uint8_t { singleClickTimer, gestureTimer };

/// Wheel events or key presses less than this interval apart form one gesture.
constexpr int gestureTimeoutMs = 500;
constexpr float fullRangeDragPixels = 220.0F;
constexpr float fineAdjustFactor = 0.1F;

/// Returns the section of the tab on which the controls of `section` are displayed.
Section getTabSection(Section section) {
    if (section == Section::scale)
        return Section::notes;
    return section == Section::rack ? Section::output : section;
}

juce::AccessibilityRole getControlRole(const ParameterSpec& spec) {
    if (spec.isSwitch())
        return juce::AccessibilityRole::toggleButton;
    return spec.isChoice() ? juce::AccessibilityRole::comboBox : juce::AccessibilityRole::slider;
}

bool isLoopStartParam(Param id) {
    const Source owner = getAffectedSource(id);
    return isLane(owner) && id == getLaneParam(toIndex(owner), LaneKey::loopStart);
}

} // namespace

Control::Control(EditorSession& owner, Param parameter)
    : View(owner), spec(owner.getPatch().getTable()[parameter]) {
    setComponentID(spec.key);
    setTitle(spec.name);

    setTooltip(spec.tooltip);
    setWantsKeyboardFocus(true);
    setRepaintsOnMouseActivity(true);
    viewState.label = spec.label;
}

juce::String Control::getValueText() const {
    if (isLoopStartParam(getParameterId()))
        return "bar " +
               formatBarPosition(session.getSnapshot().bars, session.getPatch().values[getParameterId()]);
    if (getParameterId() == Param::delaySync)
        return toJuce(
            formatEffectiveDelaySync(session.getPatch().values, session.getSnapshot().song.beatsPerSecond));
    return toJuce(
        session.slot.formatParameter(getParameterId(), session.getPatch().values[getParameterId()]));
}

float Control::parseValue(const juce::String& text) const {
    if (isLoopStartParam(getParameterId()) && !text.containsIgnoreCase("beat")) {
        const double beat = parseBarPosition(text.replace("bar", "", true).trim().toStdString(),
                                             makeBarLookup(session.getSnapshot().bars));
        return parseDisplayedValue(spec, formatShortestFloat(static_cast<float>(beat)));
    }
    const HostedParameter* hosted = session.slot.findHostedParameter(getParameterId());
    return hosted != nullptr ? hosted->parsePosition(text.toStdString())
                             : parseDisplayedValue(spec, text.toStdString());
}

void Control::update() {
    const Patch& patch = session.getPatch();
    ViewState nextState;
    nextState.value = patch.values[getParameterId()];
    // An amount's text also depends on its route, a mapped value's on the plug-in, `delay_sync`'s on the
    // tempo, and a loop start's on the bars.
    const bool dependsOnlyOnValue = !isRouteAmount(getParameterId()) && !isMappedParam(getParameterId()) &&
                                    getParameterId() != Param::delaySync &&
                                    !isLoopStartParam(getParameterId());
    nextState.text = nextState.value == viewState.value && viewState.text.isNotEmpty() && dependsOnlyOnValue
                         ? viewState.text
                         : getValueText();
    nextState.label =
        isMappedParam(getParameterId()) ? session.slot.getParameterLabel(getParameterId()) : viewState.label;
    if (isMappedParam(getParameterId()))
        setTitle(session.slot.getParameterName(getParameterId()));

    nextState.isIgnored = isParameterInactive(patch, getParameterId()) ||
                          (getParameterId() == Param::tempo && session.getSnapshot().hasHostTempo);
    nextState.isLearning = session.getMidiLearn().getLearnTarget() == getParameterId();
    nextState.draggedSource = spec.isRoutable ? getDraggedSource(*this) : Source::none;
    for (int slot = 0; slot < routeCount; ++slot) {
        if (const Route route = patch.routes[slot];
            route.target == getParameterId() && !patch.mutedRoutes[slot]) {
            const float centre = isMacro(route.source) ? spec.range.toNormalised(nextState.value)
                                                       : computeUnmodulatedPosition(patch, getParameterId());
            const float amount = patch.values[getAmountParam(slot)];
            nextState.rings.push_back(
                {slot, route.source,
                 std::clamp(centre - (patch.isBipolar(route.source) ? amount : 0.0F), 0.0F, 1.0F),
                 std::clamp(centre + amount, 0.0F, 1.0F)});
        }
    }
    nextState.highlightedSource = session.selection.hoveredRoute.target == getParameterId()
                                      ? session.selection.hoveredRoute.source
                                      : Source::none;
    const Source primarySource = nextState.highlightedSource != Source::none
                                     ? nextState.highlightedSource
                                     : getInfo(toSection(session.selection.getGenerator())).affectedSource;
    if (const auto ring = std::ranges::find(nextState.rings, primarySource, &ModulationRing::source);
        ring != nextState.rings.end())
        std::rotate(nextState.rings.begin(), ring, ring + 1);
    // Quantised to 1/256, about half a pixel, so that a slow lane does not cause a repaint on every frame.
    if (!nextState.rings.empty())
        nextState.liveNormalisedValue =
            std::round(spec.range.toNormalised(session.getPreview().getValue(getParameterId())) * 256.0F) /
            256.0F;

    const bool hasNewValue = nextState.value != viewState.value;
    const bool hasNewHelp = nextState.text != viewState.text || nextState.rings != viewState.rings;
    if (nextState.liveNormalisedValue != viewState.liveNormalisedValue) {
        repaint(getLiveMarkerArea(viewState.liveNormalisedValue)
                    .getUnion(getLiveMarkerArea(nextState.liveNormalisedValue)));
        viewState.liveNormalisedValue = nextState.liveNormalisedValue;
    }
    updateViewState(viewState, std::move(nextState));
    if (hasNewHelp)
        updateHelp();
    if (valueField != nullptr)
        valueField->syncValue(viewState.text);
    if (!hasNewValue || !hasKeyboardFocus(false))
        return;
    if (juce::AccessibilityHandler* handler = getAccessibilityHandler())
        handler->notifyAccessibilityEvent(juce::AccessibilityEvent::valueChanged);
}

void Control::updateHelp() {
    juce::String help =
        isRouteAmount(getParameterId()) ? "How far the source moves the target." : toJuce(spec.tooltip);
    if (const juce::String selectedText = toJuce(formatValue(spec, viewState.value));
        getParameterId() == Param::delaySync && viewState.text != selectedText)
        help = selectedText + " is outside the delay's range at this tempo, so " + viewState.text + " plays.";
    std::vector<Source> modulators;
    modulators.reserve(viewState.rings.size());
    for (const ModulationRing& ring : viewState.rings)
        modulators.push_back(ring.source);
    setTooltip((help + " " + describeModulators(modulators, session.getDocument().info)).trim());
}

void Control::focusGained(FocusChangeType cause) {
    View::focusGained(cause);
    if (spec.page != Page::fixed && spec.page != Page::macros)
        session.selection.activeSection = getTabSection(spec.section);
}

void Control::handleEditorMouseDown(const juce::Component& clickedComponent) {
    // Buttons do not take the focus, so the field would stay open and commit its value after the button's
    // action.
    stopTimer(singleClickTimer);
    if (valueField != nullptr && &clickedComponent != valueField.get() &&
        !valueField->isParentOf(&clickedComponent))
        valueField->commit();
}

void Control::paintOverChildren(juce::Graphics& g) {
    drawFocusOutline(g, *this);
    if (viewState.highlightedSource != Source::none) {
        g.setColour(colours::getColour(viewState.highlightedSource).withAlpha(0.16F));
        g.fillRoundedRectangle(getLocalBounds().toFloat().reduced(1.0F), smallCornerRadius);
    }
    if (viewState.draggedSource == Source::none && !viewState.isLearning)
        return;
    g.setColour(viewState.isLearning
                    ? colours::warning.withAlpha(0.2F)
                    : colours::getColour(viewState.draggedSource).withAlpha(isDragOver ? 0.3F : 0.08F));
    g.fillRoundedRectangle(getLocalBounds().toFloat().reduced(1.0F), smallCornerRadius);
}

void Control::mouseDown(const juce::MouseEvent& event) {
    handleEditorMouseDown(*this);
    focusGained(focusChangedByMouseClick);
    stopTimer(gestureTimer);
    session.documentEditor.endGesture();
    lastMousePosition = event.position;
    dragNormalisedValue = toNormalised(session.documentEditor.readValue(getParameterId()));
    if (event.mods.isPopupMenu())
        showContextMenu();
}

float Control::computeDragDelta(juce::Point<float> mouseDelta, juce::ModifierKeys modifiers) {
    return (mouseDelta.x - mouseDelta.y) / fullRangeDragPixels *
           (modifiers.isShiftDown() ? fineAdjustFactor : 1.0F);
}

void Control::mouseDrag(const juce::MouseEvent& event) {
    if (event.mods.isPopupMenu() || !event.mouseWasDraggedSinceMouseDown() ||
        event.getDistanceFromDragStart() < (session.documentEditor.isInGesture(getParameterId()) ? 0 : 3))
        return;
    if (!session.documentEditor.isInGesture(getParameterId()))
        session.documentEditor.beginGesture(getParameterId());
    const juce::Point<float> mouseDelta = event.position - std::exchange(lastMousePosition, event.position);
    dragNormalisedValue =
        std::clamp(dragNormalisedValue + computeDragDelta(mouseDelta, event.mods), 0.0F, 1.0F);
    float value = fromNormalised(dragNormalisedValue);
    // Snap to integer semitones unless Shift is held.
    if (spec.unit == Unit::semitones && !event.mods.isShiftDown())
        value = std::round(value);
    session.documentEditor.setGestureValue(value);
}

void Control::mouseUp(const juce::MouseEvent& event) {
    if (session.documentEditor.isInGesture(getParameterId()))
        session.documentEditor.endGesture();
    else if (event.mods.isPopupMenu() || event.getNumberOfClicks() > 1)
        return;
    else if (spec.isSwitch())
        performDefaultAction();
    else // Deferred, because this click may be the first of a double click.
        startTimer(singleClickTimer,
                   std::max(juce::MouseEvent::getDoubleClickTimeout() - event.getLengthOfMousePress(), 1));
}

void Control::mouseDoubleClick(const juce::MouseEvent& /*event*/) {
    stopTimer(singleClickTimer);
    session.documentEditor.setParameter(getParameterId(), session.slot.getDefaultValue(getParameterId()));
}

void Control::mouseWheelMove(const juce::MouseEvent& event, const juce::MouseWheelDetails& wheel) {
    constexpr float trackpadStep = 0.05F;
    // Some systems report the wheel as horizontal while Shift is held.
    const float wheelDelta =
        (wheel.deltaY != 0.0F ? wheel.deltaY : -wheel.deltaX) * (wheel.isReversed ? -1.0F : 1.0F);
    wheelRemainder += wheel.isSmooth ? wheelDelta / trackpadStep
                                     : static_cast<float>((wheelDelta > 0.0F) - (wheelDelta < 0.0F));
    const auto stepCount = static_cast<int>(wheelRemainder);
    wheelRemainder -= static_cast<float>(stepCount);
    if (stepCount != 0)
        stepValue(stepCount, event.mods.isShiftDown());
}

bool Control::keyPressed(const juce::KeyPress& key) {
    using Press = juce::KeyPress;
    const bool isFine = key.getModifiers().isShiftDown();
    const int keyCode = key.getKeyCode();
    if (keyCode == Press::upKey || keyCode == Press::rightKey || keyCode == Press::pageUpKey)
        stepValue(keyCode == Press::pageUpKey ? 10 : 1, isFine);
    else if (keyCode == Press::downKey || keyCode == Press::leftKey || keyCode == Press::pageDownKey)
        stepValue(keyCode == Press::pageDownKey ? -10 : -1, isFine);
    else if (keyCode == Press::homeKey || keyCode == Press::endKey)
        session.documentEditor.setParameter(getParameterId(),
                                            keyCode == Press::homeKey ? spec.range.min : spec.range.max);
    else if (keyCode == Press::deleteKey || keyCode == Press::backspaceKey)
        session.documentEditor.setParameter(getParameterId(), session.slot.getDefaultValue(getParameterId()));
    else if (keyCode == Press::returnKey)
        performDefaultAction();
    else if (keyCode == Press::F10Key && isFine)
        showContextMenu();
    else if (startsTextEntry(key))
        openValueField(juce::String::charToString(key.getTextCharacter()));
    else
        return false;
    return true;
}

bool Control::startsTextEntry(const juce::KeyPress& key) const {
    if (key.getModifiers().isCommandDown())
        return false;
    // After a click, the field is about to open, so any printable character is its input.
    if (isTimerRunning(singleClickTimer))
        return key.getTextCharacter() > ' ';
    return juce::String("0123456789+-.,").containsChar(key.getTextCharacter());
}

void Control::stepValue(int stepCount, bool isFine) {
    if (!session.documentEditor.isInGesture(getParameterId()))
        session.documentEditor.beginGesture(getParameterId());
    startTimer(gestureTimer, gestureTimeoutMs);

    const float value = session.documentEditor.readValue(getParameterId());
    const auto count = static_cast<float>(stepCount);
    float newValue = fromNormalised(toNormalised(value) + count * 0.01F * (isFine ? fineAdjustFactor : 1.0F));
    if (spec.unit == Unit::semitones && !isFine)
        newValue = std::round(value) + count;
    else if (!spec.isContinuous())
        newValue = value + count * spec.range.step;
    if (stepCount > 0 && spec.minEnabledValue > 0.0F)
        newValue = std::max(newValue, spec.minEnabledValue);
    session.documentEditor.setGestureValue(newValue);
}

void Control::timerCallback(int timerId) {
    stopTimer(timerId);
    if (timerId == singleClickTimer)
        performDefaultAction();
    else if (session.documentEditor.isInGesture(getParameterId()))
        session.documentEditor.endGesture();
}

void Control::performDefaultAction() {
    if (spec.isSwitch())
        session.documentEditor.setParameter(getParameterId(),
                                            1.0F - session.documentEditor.readValue(getParameterId()));
    else if (spec.isChoice())
        session.showMenu(createChoiceMenu(session, getParameterId()), *this);
    else
        openValueField({});
}

void Control::openValueField(const juce::String& initialText) {
    stopTimer(singleClickTimer);
    if (valueField == nullptr) {
        valueField = std::make_unique<ValueField>(
            getTitle(), [this](const juce::String& text) { setValueFromText(text); });
        addChildComponent(*valueField);
    }
    valueField->open(getTextArea(), getValueText(), initialText);
}

void Control::setValueFromText(const juce::String& text) {
    const bool hasOwnSyntax =
        isLoopStartParam(getParameterId()) || session.slot.findHostedParameter(getParameterId()) != nullptr;
    const juce::String withUnit =
        hasOwnSyntax ? text : toJuce(addDisplayedUnit(text.toStdString(), getValueText().toStdString()));
    session.documentEditor.editPatch(
        [&](Patch& patch) { patch.values[getParameterId()] = parseValue(withUnit); });
}

void Control::showContextMenu() {
    showControlMenu(session, getParameterId(), *this);
}

std::unique_ptr<juce::AccessibilityHandler> Control::createAccessibilityHandler() {
    AccessibleInterface accessible{.role = getControlRole(spec),
                                   .getValue = [this] { return getValueText(); },
                                   .press = [this] { performDefaultAction(); },
                                   .setValue = [this](const juce::String& text) { setValueFromText(text); },
                                   .showMenu = [this] { showContextMenu(); }};
    if (spec.isSwitch())
        accessible.isChecked = [this] { return viewState.value > 0.0F; };
    return makeAccessibilityHandler(*this, accessible);
}

bool Control::isInterestedInDragSource(const SourceDetails& details) {
    // Parameters that are not routable accept the drop too, so that it can report the reason.
    return decodeDragSource(details.description) != Source::none;
}

void Control::setDragOver(bool isHovered) {
    isDragOver = isHovered;
    repaint();
}

void Control::itemDropped(const SourceDetails& details) {
    setDragOver(false);
    session.documentEditor.addRoute({decodeDragSource(details.description), getParameterId()});
}

} // namespace octadrift
