#pragma once

#include "Engine/Notes/Melody.h"
#include "Gui/Timeline/LaneProbe.h"
#include "Gui/Timeline/LoopTool.h"

namespace octadrift {

/// Plots the melody's notes over song time, on top of the pitch lane. A drag loops the pitch and rhythm
/// lanes.
class PianoRoll final : public Timeline {
public:
    PianoRoll(EditorSession& owner, TimeAxis& sharedAxis);

    [[nodiscard]] TimeAxis& getAxis() override { return songAxis; }
    [[nodiscard]] juce::Range<double> getLoopRange() const override;
    void update() override;
    [[nodiscard]] juce::String getHint() const;

    /// Returns the visible notes as they will be played, or none if more than 2048 steps are visible.
    [[nodiscard]] std::vector<MelodyNote> computeVisibleNotes() const;

private:
    [[nodiscard]] int getLaneIndex(Param id) const { return session.getPatch().values.as<int>(id) - 1; }
    [[nodiscard]] bool hasTooManySteps() const;
    [[nodiscard]] Melody createMelody() const {
        return {melodyPreview.getForecast(), session.getSnapshot().chord};
    }
    [[nodiscard]] float keyToHeight(float key) const;
    /// Also computes the visible notes and their range of keys.
    [[nodiscard]] bool consumePlotValidity() override;
    /// The keys that have a label and a stripe: the roots of the scale, or all keys of a range under an
    /// octave.
    [[nodiscard]] std::vector<int> listLabelledKeys() const;
    void drawPlot() override;
    void drawOverlay(juce::Graphics& g) override;

    TimeAxis& songAxis;
    LoopTool loopTool{
        session, *this,
        [this] { return std::vector{getLaneIndex(Param::notesLane), getLaneIndex(Param::notesRhythmLane)}; }};
    Preview melodyPreview{session.getPatch(), {}};
    std::tuple<Patch, Chord, std::vector<float>> viewState;
    bool isPlotValid = false;
    LaneProbe laneProbe;
    std::vector<MelodyNote> visibleNotes;
    juce::Range<int> keyRange;
};

} // namespace octadrift
