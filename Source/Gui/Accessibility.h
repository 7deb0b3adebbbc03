#pragma once

#include "Platform/JuceVersions.h"

namespace octadrift {

/// What a screen reader gets from a component, besides its title.
struct AccessibleInterface {
    juce::AccessibilityRole role;
    std::function<juce::String()> getValue;
    std::function<void()> press;
    std::function<void(const juce::String&)> setValue{}; ///< Absent if the value is read-only.
    std::function<void()> showMenu{};
    std::function<bool()> isChecked{}; ///< Absent if the component is no switch or tab.
};

/// Exceptions from the functions of `accessible` go to the nearest ErrorReporter.
std::unique_ptr<juce::AccessibilityHandler> makeAccessibilityHandler(juce::Component& component,
                                                                     const AccessibleInterface& accessible);

} // namespace octadrift
