#include "Gui/Panels/StatusPanel.h"

#include "Model/Text.h"

namespace octadrift {

StatusPanel::StatusPanel(EditorSession& owner) : View(owner) {
    setTitle("Status");
    for (const Source source : getInfo(session.getPatch().product).sources)
        if (!isLane(source) && !isMacro(source))
            addAndMakeVisible(chips.add(new SourceChip(session, source)));
}

void StatusPanel::update() {
    if (!updateViewState(notification, selectNotification()))
        return;
    setTooltip(notification.text);
    setDescription(notification.text);
    if (notification.isError && isShowing())
        juce::AccessibilityHandler::postAnnouncement(notification.text,
                                                     juce::AccessibilityHandler::AnnouncementPriority::high);
}

void StatusPanel::paint(juce::Graphics& g) {
    g.setColour(notification.isError ? colours::warning : colours::secondary);
    g.setFont(createUiFont(11.5F));
    g.drawFittedText(notification.text,
                     getLocalBounds().withTrimmedBottom(getChipsHeight() + 6).reduced(4, 0),
                     juce::Justification::bottomLeft, 5, 1.0F);
}

void StatusPanel::resized() {
    const int width = getWidth() / chipsPerRow;
    for (int index = 0; index < chips.size(); ++index)
        chips[index]->setBounds(index % chipsPerRow * width,
                                getHeight() - getChipsHeight() + index / chipsPerRow * rowHeight, width - 3,
                                rowHeight - 3);
}

int StatusPanel::getChipsHeight() const {
    return (chips.size() + chipsPerRow - 1) / chipsPerRow * rowHeight;
}

Notification StatusPanel::getWobbleNotification() const {
    const ParameterValues& values = session.getPatch().values;
    if (!values.as<bool>(Param::wobble))
        return {};
    const int lane = values.as<int>(Param::wobbleLane) - 1;
    const auto [requestedCents, achievedCents] = session.getPreview().computeWobbleCents();
    if (achievedCents > 0.97F * requestedCents - 0.01F)
        return {};
    return {"Wobble is limited to " + juce::String(achievedCents, 1) + " of the requested " +
            juce::String(requestedCents, 1) + " cents. Increase the rate of Lane " + juce::String(lane + 1) +
            "."};
}

Notification StatusPanel::getUnreadFieldNotification() const {
    return {"Preserved unchanged until edited: " + toJuce(joinStrings(session.getStateErrors(), "; ")), true};
}

Notification StatusPanel::selectNotification() const {
    const Notification warning =
        session.getStateErrors().empty() ? getWobbleNotification() : getUnreadFieldNotification();
    return warning.text.isEmpty() ? Notification{toJuce(session.getDocument().info.description)} : warning;
}

} // namespace octadrift
