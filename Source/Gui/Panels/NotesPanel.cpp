#include "Gui/Panels/NotesPanel.h"

#include "Model/Scale.h"
#include "Model/Text.h"
#include "Model/ValueText.h"

namespace octadrift {

NotesTab::NotesTab(EditorSession& owner) : SourceHandle(owner, "Notes") {
    setComponentID("notes tab");
    setTooltip("Let two lanes play a melody.");
    activatesOnDragHover = true;
    section = Section::notes;
    onPress = [this] { session.selection.selectNotesTab(); };
}

void NotesTab::update() {
    updateViewState(viewState,
                    {toJuce(trimAndLowercase(formatValue(getParameterSpec(Param::notes),
                                                         session.getPatch().values[Param::notes]))),
                     session.selection.isNotesTabSelected()});
}

void NotesTab::paint(juce::Graphics& g) {
    drawPanel(g, getLocalBounds());
    g.setColour(colours::oscillator);
    if (viewState.second)
        g.drawRoundedRectangle(getLocalBounds().toFloat().reduced(0.75F), cornerRadius, 1.5F);
    drawTextLine(g, getTitle(), {10, 9, 50, 18}, 13.0F, colours::oscillator, juce::Justification::centredLeft,
                 FontWeight::bold);
    drawTextLine(g, viewState.first, {10, 28, 50, 16}, 11.0F, colours::secondary,
                 juce::Justification::centredLeft);
    drawFocusOutline(g, *this);
}

NotesPanel::NotesPanel(EditorSession& session) : controls(session, *this, {"Notes", Page::notes}) {
    for (const int note : {0, 2, 4, 5, 7, 9, 11, 1, 3, 6, 8, 10})
        addAndMakeVisible(keys.add(new ScaleKey(session, note)));
}

void NotesPanel::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(14, 12);
    juce::Rectangle<int> sideArea = area.removeFromLeft(252);
    controls.fields[0]->setBounds(sideArea.removeFromTop(24));
    juce::Rectangle<int> row = sideArea.removeFromTop(36).reduced(0, 6);
    controls.fields[1]->setBounds(row.removeFromLeft(76));
    controls.fields[2]->setBounds(row.withTrimmedLeft(6));
    for (ScaleKey* key : keys) {
        const int keyIndex = key->note + (key->note > 4 ? 1 : 0);
        const juce::Rectangle<int> whiteKeyBounds =
            sideArea.withX(sideArea.getX() + 18 * keyIndex).withWidth(35);
        key->setBounds(keyIndex % 2 == 0 ? whiteKeyBounds : whiteKeyBounds.reduced(6, 0).withHeight(38));
    }
    controls.layOutKnobs(area.withTrimmedLeft(14).withSizeKeepingCentre(area.getWidth() - 14, 92));
}

void NotesPanel::ScaleKey::update() {
    Control::update();
    updateViewState(isInScale,
                    getScalePitchClasses(session.getPatch().values).test(static_cast<std::size_t>(note)));
}

void NotesPanel::ScaleKey::mouseDown(const juce::MouseEvent& event) {
    if (event.mods.isPopupMenu())
        return showContextMenu();
    session.documentEditor.editPatch([this](Patch& patch) {
        const PitchClasses classes = getScalePitchClasses(patch.values).flip(static_cast<std::size_t>(note));
        for (int otherPitchClass = 0; otherPitchClass < 12; ++otherPitchClass)
            patch.values[Param::scaleC + otherPitchClass] = classes[otherPitchClass] ? 1.0F : 0.0F;
        patch.values[Param::scale] = getParameterSpec(Param::scale).range.max;
    });
}

void NotesPanel::ScaleKey::paint(juce::Graphics& g) {
    const bool isBlack = juce::MidiMessage::isMidiNoteBlack(note);
    if (isInScale)
        g.setColour(colours::oscillator.darker(isBlack ? 0.5F : 0.0F));
    else
        g.setColour(isBlack ? colours::window : colours::track);
    g.fillRoundedRectangle(getLocalBounds().toFloat(), 2.0F);
    g.setColour(colours::panel);
    g.drawRoundedRectangle(getLocalBounds().toFloat(), 2.0F, 2.0F);
}

} // namespace octadrift
