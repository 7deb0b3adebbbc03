#pragma once

#include "Model/Document.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// Renders the editor offscreen, without a window or display, with the transport late in bar `barNumber`.
/// `selection` lists the sources and pages to show, such as "lane2,output". Throws a UserError for an unknown
/// name.
juce::Image renderScreenshot(const Document& document, const std::string& selection, int barNumber);

} // namespace octadrift
