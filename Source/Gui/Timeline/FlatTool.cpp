#include "Gui/Timeline/FlatTool.h"

#include "Gui/Timeline/LaneScale.h"
#include "Gui/Timeline/PinCommands.h"

namespace octadrift {

void FlatTool::handleMouseDrag(juce::Point<float> from, juce::Point<float> to, juce::ModifierKeys modifiers) {
    const int lane = toLaneIndex(session.selection.getGenerator());
    float value =
        std::clamp(LaneScale(session.getPatch(), lane).heightToPin(timeline.yToHeight(to.y)), -1.0F, 1.0F);
    // The ends and the centre are where a lane is off, full or at rest, so they attract the pointer.
    constexpr float snapDistance = 0.2F;
    if (std::abs(value - std::round(value)) < snapDistance && !modifiers.isShiftDown())
        value = std::round(value);
    const juce::Range<double> beats = timeline.getAxis().selectRange(from.x, to.x, modifiers.isShiftDown());
    session.documentEditor.editInGesture(
        [&](Patch& patch) { flattenRange(patch, lane, beats.getStart(), beats.getEnd(), value); });
}

} // namespace octadrift
