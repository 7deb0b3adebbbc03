#include "Gui/Panels/MessageBubble.h"

namespace octadrift {

namespace {

constexpr int bubbleMarginX = 12, bubbleMarginY = 8;

} // namespace

MessageBubble::MessageBubble(EditorSession& owner) : View(owner) {
    setTitle("Message");
    setInterceptsMouseClicks(false, false);
    setAlwaysOnTop(true);
}

void MessageBubble::update() {
    Notification current = session.notifications.getLatest();
    if (const Param id = session.getMidiLearn().getLearnTarget(); id != Param::count)
        current = {"Move the MIDI control for " + toJuce(session.getPatch().getTable()[id].name) +
                   ". Escape cancels."};
    if (!updateViewState(displayed, current))
        return;
    setDescription(displayed.text);
    if (displayed.text.isEmpty())
        return setBounds({});

    constexpr float maxTextWidth = 380.0F;
    juce::AttributedString text;
    text.append(capitaliseText(displayed.text), createUiFont(12.5F),
                displayed.isError ? colours::warning : colours::text);
    textLayout.createLayout(text, maxTextWidth);
    setBounds(computeBounds());
    if (isShowing())
        juce::AccessibilityHandler::postAnnouncement(displayed.text,
                                                     juce::AccessibilityHandler::AnnouncementPriority::high);
}

juce::Rectangle<int> MessageBubble::computeBounds() const {
    constexpr int gap = 6;
    const juce::Rectangle<int> parentArea = getParentComponent()->getLocalBounds().reduced(gap);
    const juce::Rectangle<int> target = anchor.value_or(parentArea.withHeight(36));
    const juce::Rectangle<int> bounds =
        target.withSizeKeepingCentre(static_cast<int>(std::ceil(textLayout.getWidth())) + 2 * bubbleMarginX,
                                     static_cast<int>(std::ceil(textLayout.getHeight())) + 2 * bubbleMarginY);
    // A tooltip appears below its control, so the bubble prefers to be above.
    const int yAbove = target.getY() - gap - bounds.getHeight();
    return bounds.withY(yAbove >= parentArea.getY() ? yAbove : target.getBottom() + gap)
        .constrainedWithin(parentArea);
}

void MessageBubble::handleEditorMouseDown(const juce::Component& /*clickedComponent*/) {
    // A notification that this click has posted is not displayed yet, so it is not hidden.
    if (session.getMidiLearn().getLearnTarget() == Param::count)
        setBounds({});
}

void MessageBubble::paint(juce::Graphics& g) {
    const juce::Rectangle<float> area = getLocalBounds().toFloat();
    g.setColour(colours::window);
    g.fillRoundedRectangle(area, cornerRadius);
    g.setColour(displayed.isError ? colours::warning : colours::secondary);
    g.drawRoundedRectangle(area.reduced(0.5F), cornerRadius, 1.0F);
    textLayout.draw(g, area.reduced(bubbleMarginX, bubbleMarginY));
}

} // namespace octadrift
