#include "Gui/Panels/WaveButton.h"

#include "Model/StartingWaves.h"

namespace octadrift {

WaveButton::WaveButton(EditorSession& owner, Generator oscillator) : View(owner), generator(oscillator) {
    addAndMakeVisible(button);
}

juce::PopupMenu WaveButton::createMenu() {
    const StartingWave* current = findStartingWave(session.getPatch().values, generator);
    juce::PopupMenu menu;
    for (const StartingWave& wave : getStartingWaves())
        menu.addItem(toJuce(wave.name), true, &wave == current, [this, &wave] {
            session.documentEditor.editPatch([&](Patch& patch) {
                applyStartingWave(patch.values, generator, wave);
                if (const SectionInfo& section = getInfo(toSection(generator));
                    !patch.isSectionEnabled(toSection(generator)))
                    patch.values[section.enableParam] = section.enabledValue;
            });
        });
    return menu;
}

void WaveButton::update() {
    if (displayedValues == session.getPatch().values)
        return;
    displayedValues = session.getPatch().values;
    const StartingWave* wave = findStartingWave(session.getPatch().values, generator);
    button.setButtonText(wave != nullptr ? "Wave: " + toJuce(wave->name) : "Start from a wave...");
}

} // namespace octadrift
