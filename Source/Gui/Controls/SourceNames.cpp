#include "Gui/Controls/SourceNames.h"

namespace octadrift {

juce::String getSourceTag(Source source) {
    if (isLane(source))
        return juce::String(toIndex(source) + 1);
    if (isMacro(source))
        return "M" + juce::String(toIndex(source) - toIndex(Source::macro1) + 1);
    return toJuce(getDisplayName(source)).substring(0, 1);
}

juce::String describeModulators(const std::vector<Source>& sources, const PresetInfo& info) {
    juce::StringArray names;
    for (const Source source : sources)
        names.addIfNotAlreadyThere(toJuce(getDisplayName(source, info)));
    return names.isEmpty() ? juce::String() : "Moved by " + names.joinIntoString(", ") + ".";
}

} // namespace octadrift
