#include "Gui/Timeline/LoopTool.h"

#include "Model/Text.h"
#include "Model/UserError.h"
#include "Model/ValueText.h"

namespace octadrift {

void LoopTool::handleMouseDrag(juce::Point<float> from, juce::Point<float> to, juce::ModifierKeys modifiers) {
    selection = timeline.getAxis().selectRange(from.x, to.x, modifiers.isShiftDown());
}

void LoopTool::handleMouseUp() {
    const juce::Range<double> beats = std::exchange(selection, {});
    if (!beats.isEmpty())
        session.documentEditor.editPatch([&](Patch& patch) {
            for (const int lane : getLanes())
                setLaneLoop(patch, lane, beats);
        });
}

void LoopTool::handleDoubleClick(juce::Point<float> /*position*/) {
    session.documentEditor.editPatch([this](Patch& patch) {
        for (const int lane : getLanes())
            patch.values[getLaneParam(lane, LaneKey::loop)] = 0.0F;
    });
}

void LoopTool::paint(juce::Graphics& g) {
    const float left = std::max(timeline.getAxis().beatToX(selection.getStart()), 0.0F);
    g.setColour(colours::text.withAlpha(0.08F));
    g.fillRect(left, 0.0F, std::max(timeline.getAxis().beatToX(selection.getEnd()) - left, 0.0F),
               static_cast<float>(timeline.getHeight()));
}

juce::String LoopTool::getHint() const {
    return timeline.getLoopRange().isEmpty() ? "Drag across bars to loop them."
                                             : "Double-click to end the loop.";
}

void LoopTool::setLaneLoop(Patch& patch, int lane, juce::Range<double> beats) {
    const ParameterSpec& modeSpec = patch.getTable()[getLaneParam(lane, LaneKey::mode)];
    if (patch.values.as<LaneMode>(modeSpec.id) != LaneMode::song)
        throw UserError("A loop requires Song mode, but the mode of Lane " + std::to_string(lane + 1) +
                        " is " + formatValue(modeSpec, patch.values[modeSpec.id]));
    const ParameterSpec& lengthSpec = patch.getTable()[getLaneParam(lane, LaneKey::loop)];
    const ParameterSpec& startSpec = patch.getTable()[getLaneParam(lane, LaneKey::loopStart)];
    for (const auto& [spec, value] : {std::pair(&lengthSpec, static_cast<float>(beats.getLength())),
                                      {&startSpec, static_cast<float>(beats.getStart())}}) {
        if (value > spec->range.max)
            throw UserError(spec->name + " cannot be " + formatShortestFloat(value) +
                            " beats: its maximum is " + formatShortestFloat(spec->range.max));
        patch.values[spec->id] = spec->constrain(value);
    }
}

} // namespace octadrift
