#pragma once

#include "Gui/EditorSession.h"

namespace octadrift {

/// The on-screen keyboard's modulation wheel.
class ModWheel final : public juce::Slider {
public:
    explicit ModWheel(EditorSession& session);

    /// Displays the engine's wheel `position`, from 0 to 1, if it has changed and the user is not dragging.
    void syncPosition(float position);

    std::unique_ptr<juce::AccessibilityHandler> createAccessibilityHandler() override;
    void paint(juce::Graphics& g) override;

private:
    float lastEnginePosition = 0.0F;
};

} // namespace octadrift
