#include "Gui/BarPosition.h"

#include "Model/Text.h"

namespace octadrift {

juce::String formatBarPosition(const BarGrid& bars, double beat) {
    const Bar bar = bars.findBarAt(beat);
    const juce::String beatText = toJuce(formatFixedPoint(beat - bar.startBeat + 1.0, 3))
                                      .trimCharactersAtEnd("0")
                                      .trimCharactersAtEnd(".");
    return juce::String(bar.index + 1) + (beatText == "1" ? "" : ":" + beatText);
}

std::function<BarExtent(int)> makeBarLookup(const BarGrid& bars) {
    return [bars](int barIndex) {
        const Bar bar = bars.getBar(barIndex);
        return BarExtent{bar.startBeat, bar.lengthBeats};
    };
}

} // namespace octadrift
