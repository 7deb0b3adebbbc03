#pragma once

#include "Gui/Controls/SourceHandle.h"
#include "Gui/Panels/PageControls.h"

namespace octadrift {

/// The tab that selects the melody, next to the source tabs.
class NotesTab final : public SourceHandle {
public:
    explicit NotesTab(EditorSession& owner);
    void update() override;
    void paint(juce::Graphics& g) override;

private:
    [[nodiscard]] juce::String getValueText() const override { return viewState.first; }
    [[nodiscard]] std::optional<bool> isSelectedTab() const override { return viewState.second; }

    /// The note mode's name, and whether the tab is selected.
    std::pair<juce::String, bool> viewState;
};

/// The melody's controls, with a one-octave keyboard that displays and edits the scale.
class NotesPanel final : public juce::Component {
public:
    explicit NotesPanel(EditorSession& session);
    void paint(juce::Graphics& g) override { drawPanel(g, getLocalBounds()); }
    void resized() override;

private:
    /// One key, highlighted while its pitch class is in the scale. A click sets the scale to Custom and
    /// toggles the pitch class.
    class ScaleKey final : public Control {
    public:
        ScaleKey(EditorSession& owner, int pitchClass)
            : Control(owner, Param::scaleC + pitchClass), note(pitchClass) {}

        void update() override;
        void mouseDown(const juce::MouseEvent& event) override;
        void mouseDrag(const juce::MouseEvent& /*event*/) override {}
        void mouseUp(const juce::MouseEvent& /*event*/) override {}
        void mouseDoubleClick(const juce::MouseEvent& /*event*/) override {}
        void paint(juce::Graphics& g) override;

        const int note;

    private:
        bool isInScale = false;
    };

    PageControls controls;
    juce::OwnedArray<ScaleKey> keys;
};

} // namespace octadrift
