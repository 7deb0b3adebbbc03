#pragma once

#include "Gui/Controls/Knob.h"
#include "Gui/Controls/SourceHandle.h"

namespace octadrift {

/// The name label under a macro's knob. A click renames the macro, and a drag adds a route from it.
class MacroNameLabel final : public SourceHandle {
public:
    MacroNameLabel(EditorSession& owner, int macro);
    void update() override;
    void handleEditorMouseDown(const juce::Component& clickedComponent) override;
    void paint(juce::Graphics& g) override;

private:
    [[nodiscard]] juce::String getValueText() const override { return viewState.first; }

    static constexpr int maxNameLength = 12;

    int macroIndex;
    ValueField nameField;
    std::pair<juce::String, bool> viewState; ///< The name, and whether the macro has no effect.
};

/// The macro knobs and their labels, which are always visible.
class MacroPanel final : public juce::Component {
public:
    explicit MacroPanel(EditorSession& session);
    void paint(juce::Graphics& g) override { drawPanel(g, getLocalBounds()); }
    void resized() override;

private:
    juce::OwnedArray<Knob> knobs;
    juce::OwnedArray<MacroNameLabel> nameLabels;
};

} // namespace octadrift
