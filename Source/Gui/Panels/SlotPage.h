#pragma once

#include "Gui/Controls/Buttons.h"
#include "Gui/Controls/Widgets.h"

namespace octadrift {

/// The page of the plug-in slot: the hosted plug-in's name and status, its buttons, and a knob for each
/// mapping. A source that is dropped on it starts a mapping.
class SlotPage final : public View, public juce::DragAndDropTarget {
public:
    explicit SlotPage(EditorSession& owner);

    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;
    void focusOfChildComponentChanged(FocusChangeType cause) override;

    bool isInterestedInDragSource(const SourceDetails& details) override;
    void itemDropped(const SourceDetails& details) override;

private:
    struct ViewState {
        PluginLoader::Status status = PluginLoader::Status::empty;
        juce::String title, detail, prompt;
        std::bitset<mappingCount> visibleKnobs;
        Source highlightedSource =
            Source::none; ///< The source that is being dragged, or that waits for a touch.
        bool operator==(const ViewState&) const = default;
    };

    [[nodiscard]] juce::String describeStatus() const;
    [[nodiscard]] juce::String getPrompt() const;
    void updateButtons();
    void scrollTo(const Knob& knob);

    PushButton chooseButton{"Choose", "Pick an installed plug-in for the slot.",
                            [this] { session.slot.showPluginList(); }};
    PushButton editorButton{"Open editor", "Show the hosted plug-in's own window.",
                            [this] { session.slot.openEditor(); }};
    PushButton retryButton{"Try again", "Load the plug-in again.", [this] { session.slot.retry(); }};
    PushButton touchButton{"Map by touching a knob",
                           "Map the next knob that you touch in the hosted plug-in's window."};
    PushButton listButton{"+", "Pick a hosted parameter from a list, or drop a lane here.",
                          [this] { session.slot.showParameterList(); }};
    juce::Component knobRow;
    juce::Viewport viewport;
    juce::OwnedArray<Knob> mappedKnobs;
    Knob mixKnob{session, Param::pluginMix}, gainKnob{session, Param::pluginGain};
    ValueBox enableBox{session, Param::plugin};
    juce::Rectangle<int> textArea, promptArea;
    ViewState viewState;
};

} // namespace octadrift
