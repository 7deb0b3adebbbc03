#include "Gui/Timeline/PianoRoll.h"

#include "Gui/Theme.h"
#include "Noise/Blend.h"

namespace octadrift {

PianoRoll::PianoRoll(EditorSession& owner, TimeAxis& sharedAxis) : Timeline(owner), songAxis(sharedAxis) {
    setTitle("Piano roll");
    setTool(loopTool);
}

juce::Range<double> PianoRoll::getLoopRange() const {
    const LaneSettings settings = melodyPreview.getCurve(getLaneIndex(Param::notesLane)).settings;
    return juce::Range<double>::withStartAndLength(settings.loopStartBeats, settings.loopBeats);
}

bool PianoRoll::hasTooManySteps() const {
    return songAxis.beatsInView /
               StepGrid(session.getPatch().values, session.getSnapshot().bars).getStepBeats() >
           2048.0;
}

juce::String PianoRoll::getHint() const {
    const auto mode = session.getPatch().values.as<NoteMode>(Param::notes);
    if (mode == NoteMode::off)
        return "Notes are off. Choose Scale or Keys below, to play these.";
    if (mode == NoteMode::keys && session.getSnapshot().chord.isEmpty())
        return "Hold some keys, and the lanes pick among them.";
    return hasTooManySteps() ? "Zoom in to see the notes." : loopTool.getHint();
}

void PianoRoll::update() {
    // With Notes off, preview Scale mode. The melody always reads the song's curve, so lane drift is cleared.
    Patch patch = session.getPatch();
    patch.values[Param::notes] = std::max(patch.values[Param::notes], 1.0F);
    Snapshot snapshot = session.getSnapshot();
    snapshot.note = Melody::makeLaneClocks(snapshot).note;
    for (LaneState& lane : snapshot.lanes)
        lane = {.trigger = lane.trigger};
    melodyPreview = Preview(patch, snapshot);
    syncWithTransport(snapshot.stoppedPosition.value_or(snapshot.song).beats, snapshot.song.beats,
                      snapshot.bars);
    if (updateViewState(viewState,
                        {session.getPatch(), snapshot.chord, melodyPreview.listLiveSourceValues()}))
        isPlotValid = false;
}

std::vector<MelodyNote> PianoRoll::computeVisibleNotes() const {
    if (hasTooManySteps())
        return {};
    constexpr int maxNoteSteps = 4;
    const StepGrid grid(session.getPatch().values, session.getSnapshot().bars);
    std::vector<MelodyNote> result;
    for (Step step =
             grid.findStepFrom(std::max(songAxis.firstBeat - maxNoteSteps * grid.getStepBeats(), 0.0));
         step.start < songAxis.getLastBeat(); step = grid.findNextStep(step)) {
        if (const std::optional<MelodyNote> note = createMelody().computeNote(step, grid.getStepBeats())) {
            for (std::size_t distance = 1; distance <= std::min<std::size_t>(maxNoteSteps, result.size());
                 ++distance)
                if (MelodyNote& earlier = result[result.size() - distance]; earlier.key == note->key)
                    earlier.endBeat = std::min(earlier.endBeat, note->startBeat);
            result.push_back(*note);
        }
    }
    return result;
}

float PianoRoll::keyToHeight(float key) const {
    return 2.0F * (key + 0.5F - static_cast<float>(keyRange.getStart())) /
               static_cast<float>(keyRange.getLength() + 1) -
           1.0F;
}

bool PianoRoll::consumePlotValidity() {
    const ParameterValues& values = session.getPatch().values;
    const juce::Range<int> previousRange = keyRange;
    visibleNotes = computeVisibleNotes();
    keyRange = juce::Range<int>::between(values.as<int>(Param::notesLow), values.as<int>(Param::notesHigh));
    for (const MelodyNote& note : visibleNotes)
        keyRange = keyRange.getUnionWith(note.key);
    const bool hasSameCurve = laneProbe.update(melodyPreview, getLaneIndex(Param::notesLane),
                                               melodyPreview.getSnapshot().song, songAxis);
    return std::exchange(isPlotValid, true) && hasSameCurve && keyRange == previousRange;
}

std::vector<int> PianoRoll::listLabelledKeys() const {
    std::vector<int> keys;
    for (int key = keyRange.getStart(); key <= keyRange.getEnd(); ++key)
        if (key % 12 == session.getPatch().values.as<int>(Param::scaleRoot) || keyRange.getLength() < 12)
            keys.push_back(key);
    return keys;
}

void PianoRoll::drawPlot() {
    const ParameterValues& values = session.getPatch().values;
    for (const int key : listLabelledKeys()) {
        const float bottom = keyToHeight(static_cast<float>(key) - 0.45F),
                    top = keyToHeight(static_cast<float>(key) + 0.45F);
        plot.fillBetween(std::array{bottom, bottom}, std::array{top, top}, colours::text.withAlpha(0.05F));
    }
    const int lane = getLaneIndex(Param::notesLane);
    drawLoop(colours::getColour(getLaneSource(lane)));

    const Melody::KeyList allowed = createMelody().listAllowedKeys(values);
    if (allowed.count == 0 || hasTooManySteps())
        return;
    const TransportPosition& position = melodyPreview.getSnapshot().song;
    std::vector<float> heights = sampleLane(melodyPreview, lane, position, songAxis.width);
    const auto maxIndex = static_cast<float>(allowed.count - 1);
    for (float& height : heights) {
        const float keyIndex =
            std::clamp(0.5F * (createMelody().toBipolar(lane, height) + 1.0F) * (maxIndex + 1.0F) - 0.5F,
                       0.0F, maxIndex);
        const auto lowerIndex = static_cast<int>(keyIndex);
        height = keyToHeight(
            mixLinear(static_cast<float>(allowed.numbers[lowerIndex]),
                      static_cast<float>(allowed.numbers[std::min(lowerIndex + 1, allowed.count - 1)]),
                      keyIndex - static_cast<float>(lowerIndex)));
    }
    plot.drawHairline(heights, colours::getColour(getLaneSource(lane)).withAlpha(0.5F));
}

void PianoRoll::drawOverlay(juce::Graphics& g) {
    const float rowHeight =
        (plot.valueToY(-1.0F) - plot.valueToY(1.0F)) / static_cast<float>(keyRange.getLength() + 1);
    const float noteHeight = std::clamp(rowHeight - 1.0F, 1.5F, 14.0F);
    const auto keyToY = [this](int key) { return plot.valueToY(keyToHeight(static_cast<float>(key))); };
    for (const int key : listLabelledKeys()) {
        drawTextLine(g, juce::MidiMessage::getMidiNoteName(key, true, true, 4),
                     {-scaleWidth, juce::roundToInt(keyToY(key)) - 7, scaleWidth - 8, 14}, 11.0F,
                     colours::secondary, juce::Justification::centredRight);
    }
    const float opacity = session.getPatch().isSectionEnabled(Section::notes) ? 1.0F : 0.35F;
    for (const MelodyNote& note : visibleNotes) {
        const float left = std::max(songAxis.beatToX(note.startBeat), 0.0F);
        if (const float width = songAxis.beatToX(note.endBeat) - left; width > 0.0F) {
            g.setColour(colours::oscillator.withAlpha(opacity * static_cast<float>(note.velocity) / 127.0F));
            g.fillRect(left, keyToY(note.key) - 0.5F * noteHeight, std::max(width - 1.0F, 1.0F), noteHeight);
        }
    }
}

} // namespace octadrift
