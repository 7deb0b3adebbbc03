#pragma once

#include "Gui/Panels/ExportBar.h"
#include "Gui/PresetChangeDetector.h"
#include "Gui/Timeline/LaneView.h"
#include "Gui/Timeline/ParticleView.h"
#include "Gui/Timeline/PianoRoll.h"
#include "Gui/Timeline/PinCommands.h"
#include "Gui/Views/CycleView.h"
#include "Gui/Views/SpectrumView.h"

namespace octadrift {

/// The editor's central panel: the selected source's timeline or waveform, with its tools and export buttons.
class SourceDisplay final : public View {
public:
    explicit SourceDisplay(EditorSession& owner);

    /// Selects the Flat tool, with enough of the song in view to choose a chorus.
    void startFlatEdit();

    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;

private:
    [[nodiscard]] juce::String getHint(Generator generator) const;
    void selectTool(Timeline::Tool& tool);
    void showLaneMenu();
    /// Applies `edit` to the selected lane as one undo step, and selects the Pin tool.
    void editPins(const std::function<void(Patch&, int lane)>& edit);
    void makePins();
    /// Zooms out to the last of the pins that are on the song's timeline.
    void zoomToPins();

    static constexpr double defaultBeatsInView = 32.0;

    TimeAxis songAxis{defaultBeatsInView};
    PresetChangeDetector presetChange{session};
    Pins displayedPins;
    LaneView laneView{session, songAxis};
    PianoRoll pianoRoll{session, songAxis};
    ParticleView particleView{session, songAxis};
    CycleView cycleView{session};
    SpectrumView spectrumView{session};
    PushButton pinButton{"Pin", "Mark out where the lane may go.", [this] { selectTool(laneView.pinTool); }};
    PushButton flatButton{"Flat", "Hold the lane at one value for the bars that you drag across.",
                          [this] { selectTool(laneView.flatTool); }};
    PushButton loopButton{"Loop", "Repeat the bars that you drag across.",
                          [this] { selectTool(laneView.loopTool); }};
    PushButton sketchButton{"Sketch", "Draw a shape, and find the seeds that come nearest.",
                            [this] { selectTool(laneView.sketchTool); }};
    PushButton scrollButton{"Scroll", "Scroll with the song, so that the play head stays in view.",
                            [this] { songAxis.isFollowing = !songAxis.isFollowing; }};
    ExportBar exportBar{session, [this] {
                            return session.selection.isNotesTabSelected() ? pianoRoll.getExportRange()
                                                                          : laneView.getExportRange();
                        }};
    PushButton laneMenuButton{"Lane menu", "Starting shapes for the pins, and copy and paste.",
                              [this] { showLaneMenu(); }};
    PushButton makePinsButton{"Make pins", "Turn the sketch itself into a few pins with a narrow corridor.",
                              [this] { makePins(); }};
    PushButton repeatPinsButton{
        "Repeat pins", "Repeat the pins of the looped bars through the song, in place of the others.",
        [this] { editPins(repeatPins); }};
    std::pair<Generator, juce::String> displayedHint;
};

} // namespace octadrift
