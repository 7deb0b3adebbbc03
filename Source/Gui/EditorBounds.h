#pragma once

#include "Model/Product.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// In pixels, at any zoom.
inline constexpr int maxEditorWidth = 7680, maxEditorHeight = 4320;

/// The editor's size at 100% in a new instance, and in a song that stores only a zoom.
inline juce::Rectangle<int> getDefaultEditorBounds(Product product) {
    return {1400, getInfo(product).isInstrument ? 830 : 750};
}

/// Returns the largest editor that fits the display of `component`, with a title bar and the standalone app's
/// toolbar.
inline juce::Rectangle<int> getMaxEditorBounds(const juce::Component& component) {
    constexpr int decorationHeight = 90;
    const auto* display =
        juce::Desktop::getInstance().getDisplays().getDisplayForRect(component.getScreenBounds());
    return display != nullptr
               ? compat::getUserBounds(*display).withZeroOrigin().withTrimmedBottom(decorationHeight)
               : juce::Rectangle(maxEditorWidth, maxEditorHeight);
}

/// The smallest size at 100% for which the layout has room.
inline juce::Rectangle<int> getMinEditorBounds(Product product) {
    return getDefaultEditorBounds(product).withTrimmedBottom(110);
}

} // namespace octadrift
