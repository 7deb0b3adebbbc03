#include "Gui/Panels/MacroPanel.h"

#include "Model/Relevance.h"

namespace octadrift {

MacroNameLabel::MacroNameLabel(EditorSession& owner, int macro)
    : SourceHandle(owner, "Macro " + juce::String(macro + 1) + " name", getMacroSource(macro)),
      macroIndex(macro), nameField(getTitle(), [this](const juce::String& text) {
          session.documentEditor.setMacroName(macroIndex, text.trim().toStdString());
      }) {
    setTooltip("Drag the name onto a knob to route it. Click to rename it.");
    nameField.setInputRestrictions(maxNameLength);
    nameField.setFont(createUiFont(11.5F));
    addChildComponent(nameField);
    onPress = [this] { nameField.open(getLocalBounds(), viewState.first, {}); };
}

void MacroNameLabel::update() {
    updateViewState(viewState, {toJuce(getDisplayName(source, session.getDocument().info)),
                                isParameterInactive(session.getPatch(), getMacroParam(macroIndex))});
}

void MacroNameLabel::handleEditorMouseDown(const juce::Component& clickedComponent) {
    if (!isParentOf(&clickedComponent))
        nameField.commit();
}

void MacroNameLabel::paint(juce::Graphics& g) {
    if (isMouseOver())
        drawControlBackground(g, *this);
    drawFittedLine(g, viewState.first, getLocalBounds(), 11.5F,
                   viewState.second ? colours::secondary : colours::getColour(source));
    drawFocusOutline(g, *this);
}

MacroPanel::MacroPanel(EditorSession& session) {
    for (int macro = 0; macro < macroCount; ++macro) {
        addAndMakeVisible(knobs.add(new Knob(session, getMacroParam(macro))));
        addAndMakeVisible(nameLabels.add(new MacroNameLabel(session, macro)));
        knobs[macro]->isLabelVisible = false;
    }
}

void MacroPanel::resized() {
    const int width = (getWidth() - 6) / macroCount;
    for (int macro = 0; macro < macroCount; ++macro) {
        knobs[macro]->setBounds(3 + macro * width, 8, width, getHeight() - 16);
        nameLabels[macro]->setBounds(knobs[macro]->getBounds().withTrimmedBottom(17).removeFromBottom(18));
    }
}

} // namespace octadrift
