#include "Gui/Panels/SourceDisplay.h"

#include "Gui/Controls/SectionMenu.h"

namespace octadrift {

SourceDisplay::SourceDisplay(EditorSession& owner) : View(owner) {
    for (Component* view : std::initializer_list<Component*>{
             &laneView, &pianoRoll, &particleView, &cycleView, &spectrumView, &pinButton, &flatButton,
             &loopButton, &sketchButton, &scrollButton, &laneMenuButton, &makePinsButton, &repeatPinsButton})
        addChildComponent(view);
    // Otherwise a click would pass the focus to the Drag out button.
    for (Component* view : std::initializer_list<Component*>{this, &cycleView, &spectrumView})
        view->setMouseClickGrabsKeyboardFocus(false);
    for (PushButton* button : {&pinButton, &flatButton, &loopButton, &sketchButton, &scrollButton})
        button->setToggleable(true);
    loopButton.setComponentID("loop tool");
    addAndMakeVisible(exportBar);
    zoomToPins();
}

void SourceDisplay::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(14, 8);
    juce::Rectangle<int> bar = area.removeFromBottom(24);
    area.removeFromBottom(6);
    laneView.setBounds(area.withLeft(4));
    pianoRoll.setBounds(laneView.getBounds());
    particleView.setBounds(laneView.getBounds());
    spectrumView.setBounds(area.removeFromRight(2 * area.getWidth() / 5));
    cycleView.setBounds(area.withTrimmedRight(20));
    layOutRow({&pinButton, &flatButton, &loopButton, &sketchButton}, bar.removeFromLeft(222), 2);
    laneMenuButton.setBounds(bar.removeFromRight(86));
    exportBar.setBounds(bar.removeFromRight(162).withTrimmedRight(6));
    scrollButton.setBounds(bar.removeFromRight(68).withTrimmedRight(6));
    for (PushButton* offer : {&makePinsButton, &repeatPinsButton})
        offer->setBounds(bar.withLeft(bar.getRight() - 106).withTrimmedRight(6));
}

void SourceDisplay::selectTool(Timeline::Tool& tool) {
    session.sketch.clear();
    laneView.setTool(tool);
    session.refresh();
}

void SourceDisplay::startFlatEdit() {
    songAxis.zoomToInclude(3.0 * defaultBeatsInView);
    selectTool(laneView.flatTool);
}

void SourceDisplay::editPins(const std::function<void(Patch&, int lane)>& edit) {
    if (session.documentEditor.editPatch(
            [&](Patch& patch) { edit(patch, toLaneIndex(session.selection.getGenerator())); }))
        selectTool(laneView.pinTool);
}

void SourceDisplay::makePins() {
    const double barBeats = laneView.getAxis().bars.findBarAt(session.sketch.points.at(0).beat).lengthBeats;
    editPins([points = session.sketch.points, barBeats](Patch& patch, int lane) {
        makePinsFromSketch(patch, lane, points, barBeats);
    });
}

void SourceDisplay::showLaneMenu() {
    juce::PopupMenu menu;
    menu.addSectionHeader("Start from a shape");
    for (const PinShape& shape : getPinShapes())
        menu.addItem(toJuce(shape.name), [this, &shape] {
            editPins([&shape](Patch& patch, int lane) { applyPinShape(patch, lane, shape); });
        });
    menu.addSeparator();
    menu.addItem("Remove all pins",
                 !session.getPatch().pins[toLaneIndex(session.selection.getGenerator())].empty(), false,
                 [this] { editPins(removePins); });
    addSectionItems(menu, session, toSection(session.selection.getGenerator()));
    session.showMenu(menu, laneMenuButton);
}

void SourceDisplay::zoomToPins() {
    const Patch& patch = session.getPatch();
    for (int lane = 0; lane < laneCount; ++lane)
        if (!patch.pins[lane].empty() && !hasPinRate(patch, lane) && !countsPinsFromEvent(patch, lane))
            songAxis.zoomToInclude(patch.pins[lane].back().beat);
}

juce::String SourceDisplay::getHint(Generator generator) const {
    if (session.selection.isNotesTabSelected())
        return pianoRoll.getHint();
    if (!session.getPreview().isUsed(generator) &&
        (!isLane(generator) || &laneView.getTool() == &laneView.pinTool))
        return isLane(generator) ? "Nothing uses this lane yet. Drag its tab onto a knob."
                                 : "This source is off. Raise its Level to hear it.";
    if (generator == Generator::particles)
        return particleView.getHint();
    if (isLane(generator) && laneView.showsOnePass())
        return "One pass of the shape. Pin sync and Pin rate, on the Time page, set its speed.";
    return isLane(generator) ? laneView.getTool().getHint() : juce::String();
}

void SourceDisplay::update() {
    // Saving under another name is a new preset too, but must not move the view.
    if (presetChange.consumeChange() && songAxis.isFollowing && session.getPatch().pins != displayedPins) {
        songAxis.beatsInView = defaultBeatsInView;
        zoomToPins();
    }
    displayedPins = session.getPatch().pins;
    const Generator selected = session.selection.getGenerator();
    for (Component* component : std::initializer_list<Component*>{
             &laneView, &pinButton, &flatButton, &loopButton, &sketchButton, &laneMenuButton})
        component->setVisible(isLane(selected) && !session.selection.isNotesTabSelected());
    const bool showsLane = laneView.isVisible();
    scrollButton.setVisible(!hasCycle(selected) && !(showsLane && laneView.showsOnePass()));
    makePinsButton.setVisible(showsLane && !session.sketch.points.empty());
    repeatPinsButton.setVisible(showsLane && &laneView.getTool() == &laneView.loopTool &&
                                canRepeatPins(session.getPatch(), toLaneIndex(selected)));
    particleView.setVisible(selected == Generator::particles);
    pianoRoll.setVisible(session.selection.isNotesTabSelected());
    cycleView.setVisible(hasCycle(selected));
    spectrumView.setVisible(hasCycle(selected));
    for (const auto& [button, isOn] : {std::pair(&pinButton, &laneView.getTool() == &laneView.pinTool),
                                       {&flatButton, &laneView.getTool() == &laneView.flatTool},
                                       {&loopButton, &laneView.getTool() == &laneView.loopTool},
                                       {&sketchButton, &laneView.getTool() == &laneView.sketchTool},
                                       {&scrollButton, songAxis.isFollowing}}) {
        button->setToggleState(isOn, juce::dontSendNotification);
        button->setColour(juce::TextButton::buttonOnColourId,
                          button == &scrollButton ? colours::secondary : colours::getColour(selected));
    }
    updateViewState(displayedHint, {selected, getHint(selected)});
}

void SourceDisplay::paint(juce::Graphics& g) {
    drawPanel(g, getLocalBounds());
    drawTextLine(g, displayedHint.second,
                 scrollButton.getBounds()
                     .withLeft(sketchButton.isVisible() ? sketchButton.getRight() + 14 : 18)
                     .withRight((makePinsButton.isVisible() || repeatPinsButton.isVisible() ? makePinsButton
                                                                                            : scrollButton)
                                    .getX() -
                                6),
                 11.5F, colours::getColour(displayedHint.first), juce::Justification::centredLeft);
}

} // namespace octadrift
