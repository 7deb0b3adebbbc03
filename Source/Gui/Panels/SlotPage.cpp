#include "Gui/Panels/SlotPage.h"

#include "Gui/Controls/SourceHandle.h"

#include <bit>

namespace octadrift {

namespace {

constexpr int minSlotKnobWidth = 76, maxSlotKnobWidth = 116, slotKnobHeight = 88, slotScrollBarThickness = 7;

} // namespace

SlotPage::SlotPage(EditorSession& owner) : View(owner) {
    setComponentID("slot");
    setTitle("Plug-in slot");
    listButton.setTitle("Map from a list");
    touchButton.setTitle(touchButton.getButtonText());
    touchButton.onClick = [this] {
        if (session.slot.getPendingSource())
            session.slot.cancelMapping();
        else
            session.slot.startMapping(Source::none);
    };
    for (int index = 0; index < mappingCount; ++index)
        knobRow.addChildComponent(mappedKnobs.add(new Knob(session, getMappedParam(index))));
    viewport.setViewedComponent(&knobRow, false);
    viewport.setScrollBarsShown(false, true);
    viewport.setScrollBarThickness(slotScrollBarThickness);
    viewport.setWantsKeyboardFocus(false);
    for (Component* child :
         std::initializer_list<Component*>{&editorButton, &retryButton, &chooseButton, &touchButton,
                                           &viewport, &listButton, &mixKnob, &gainKnob, &enableBox})
        addAndMakeVisible(child);
    updateButtons();
}

juce::String SlotPage::describeStatus() const {
    const PluginLoader& loader = session.slot.getLoader();
    const std::optional<SlotContent>& content = session.getDocument().info.plugin;
    if (!content)
        return "The slot is empty.";
    const juce::String format = toJuce(content->reference.format);
    if (const PluginInstance* instance = loader.getInstance())
        return format + ", latency " + juce::String(instance->getDeclaredLatencySamples()) + " samples";
    return format + (loader.getStatus() == PluginLoader::Status::searching ? ", searching" : ", not running");
}

juce::String SlotPage::getPrompt() const {
    using enum PluginLoader::Status;
    const PluginLoader& loader = session.slot.getLoader();
    const juce::String reassurance = " Audio passes, and its settings are kept.";
    switch (loader.getStatus()) {
    case empty: return "Choose any installed plug-in, and the lanes can move its knobs.";
    case searching: return "Scanning the installed plug-ins for it.";
    case missing: return "It is not installed." + reassurance;
    case failed: return "Error: " + toJuce(loader.getError()) + "." + reassurance;
    case suspended: return "It is suspended, because it crashed the last time it loaded." + reassurance;
    case running: break;
    }
    if (const std::optional<Source> source = session.slot.getPendingSource())
        return "Touch a knob in its window" +
               (source == Source::none
                    ? "."
                    : " for " + toJuce(getDisplayName(*source, session.getDocument().info)) + " to move.");
    const PluginInstance& instance = *loader.getInstance();
    if (instance.getDeclaredLatencySamples() > maxHostedLatencySamples)
        return "Only " + juce::String(maxHostedLatencySamples) + " samples of its latency are compensated.";
    return juce::String("Drop a lane here.") +
           (instance.getChannelMap().inputCount == 1
                ? " This effect is mono, so it gets the mean of left and right."
                : "");
}

void SlotPage::update() {
    const Patch& patch = session.getPatch();
    const std::optional<SlotContent>& content = session.getDocument().info.plugin;
    ViewState nextState{session.slot.getLoader().getStatus(),
                        content ? toJuce(content->reference.name) : "Plug-in",
                        describeStatus(),
                        getPrompt(),
                        {},
                        session.slot.getPendingSource().value_or(getDraggedSource(*this))};
    for (int index = 0; index < mappingCount; ++index)
        nextState.visibleKnobs[index] =
            patch.mappingKeys[index] != 0 || patch.isRouted(getMappedParam(index));
    const std::bitset<mappingCount> newKnobs = nextState.visibleKnobs & ~viewState.visibleKnobs;
    if (!updateViewState(viewState, std::move(nextState)))
        return;
    setTooltip(viewState.prompt);
    setDescription(viewState.title + ". " + viewState.detail + ". " + viewState.prompt);
    updateButtons();
    resized();
    if (newKnobs.count() == 1)
        scrollTo(*mappedKnobs[std::countr_zero(newKnobs.to_ulong())]);
}

void SlotPage::scrollTo(const Knob& knob) {
    if (!viewport.getViewArea().contains(knob.getBounds()))
        viewport.setViewPosition(knob.getX(), 0);
}

void SlotPage::focusOfChildComponentChanged(FocusChangeType /*cause*/) {
    for (const Knob* knob : mappedKnobs)
        if (knob->hasKeyboardFocus(true))
            scrollTo(*knob);
}

void SlotPage::updateButtons() {
    using enum PluginLoader::Status;
    const bool isRunning = viewState.status == running;
    for (Component* button : {&editorButton, &touchButton, &listButton})
        button->setVisible(isRunning);
    retryButton.setVisible(!isRunning && viewState.status != empty && viewState.status != searching);
    chooseButton.setButtonText(viewState.status == empty ? "Choose" : "Replace");
    chooseButton.setTitle(chooseButton.getButtonText());
    touchButton.setToggleState(session.slot.getPendingSource().has_value(), juce::dontSendNotification);
}

void SlotPage::paint(juce::Graphics& g) {
    using enum PluginLoader::Status;
    if (viewState.highlightedSource != Source::none) {
        g.setColour(colours::getColour(viewState.highlightedSource).withAlpha(0.1F));
        g.fillRoundedRectangle(getLocalBounds().toFloat(), smallCornerRadius);
    }
    constexpr auto left = juce::Justification::centredLeft;
    drawFittedLine(g, viewState.title, textArea.withHeight(20), 13.0F, colours::text, left);
    drawTextLine(g, viewState.detail, textArea.withTrimmedTop(20), 11.5F, colours::secondary, left);
    const bool isError =
        viewState.status == missing || viewState.status == failed || viewState.status == suspended;
    const juce::Colour normalColour = session.slot.getPendingSource() ? colours::text : colours::secondary;
    g.setColour(isError ? colours::warning : normalColour);
    g.setFont(createUiFont(12.0F));
    g.drawFittedText(viewState.prompt, promptArea, left, 6, 1.0F);
}

void SlotPage::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(6, 4);
    juce::Rectangle<int> column = area.removeFromLeft(204).withTrimmedRight(12);
    textArea = column.removeFromTop(38);
    touchButton.setBounds(column.removeFromBottom(28));
    juce::Rectangle<int> buttonRow = column.withTrimmedBottom(4).removeFromBottom(28);
    editorButton.setBounds(buttonRow.withWidth(100));
    retryButton.setBounds(editorButton.getBounds());
    chooseButton.setBounds(
        buttonRow.withTrimmedLeft(editorButton.isVisible() || retryButton.isVisible() ? 104 : 0));

    enableBox.setBounds(area.removeFromRight(76).withSizeKeepingCentre(72, 24));
    layOutRow({&mixKnob, &gainKnob}, area.removeFromRight(140).withSizeKeepingCentre(140, slotKnobHeight));

    constexpr int minPromptWidth = 130, listButtonWidth = 44;
    const int maxViewportWidth = area.getWidth() - minPromptWidth - listButtonWidth;
    const int knobWidth =
        std::clamp(maxViewportWidth / std::max(static_cast<int>(viewState.visibleKnobs.count()), 1),
                   minSlotKnobWidth, maxSlotKnobWidth);
    int rowWidth = 0;
    for (int index = 0; index < mappingCount; ++index) {
        mappedKnobs[index]->setVisible(viewState.visibleKnobs[index]);
        mappedKnobs[index]->setBounds(rowWidth, 0, knobWidth, slotKnobHeight);
        rowWidth += viewState.visibleKnobs[index] ? knobWidth : 0;
    }
    knobRow.setSize(rowWidth, slotKnobHeight);

    const int viewportWidth = std::min(rowWidth, maxViewportWidth);
    viewport.setBounds(area.removeFromLeft(viewportWidth)
                           .withSizeKeepingCentre(viewportWidth, slotKnobHeight)
                           .withHeight(slotKnobHeight + slotScrollBarThickness));
    listButton.setBounds(
        area.removeFromLeft(listButton.isVisible() ? listButtonWidth : 0).withSizeKeepingCentre(32, 32));
    promptArea = area.reduced(6, 0);
}

bool SlotPage::isInterestedInDragSource(const SourceDetails& details) {
    return decodeDragSource(details.description) != Source::none;
}

void SlotPage::itemDropped(const SourceDetails& details) {
    session.slot.startMapping(decodeDragSource(details.description));
}

} // namespace octadrift
