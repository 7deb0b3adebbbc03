#pragma once

#include "Model/Document.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// Returns one or two characters that identify `source`: a lane's number, M and a macro's number, or an
/// initial.
juce::String getSourceTag(Source source);

/// Returns a sentence such as "Moved by Lane 1, Bright.", or an empty string if `sources` is empty.
juce::String describeModulators(const std::vector<Source>& sources, const PresetInfo& info);

} // namespace octadrift
