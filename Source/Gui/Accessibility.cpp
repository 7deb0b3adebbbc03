#include "Gui/Accessibility.h"

#include "Gui/ErrorReporter.h"

namespace octadrift {

namespace {

class TextValue final : public juce::AccessibilityTextValueInterface {
public:
    TextValue(juce::Component& owner, AccessibleInterface functions)
        : component(owner), accessible(std::move(functions)) {}

    [[nodiscard]] bool isReadOnly() const override { return accessible.setValue == nullptr; }
    [[nodiscard]] juce::String getCurrentValueAsString() const override { return accessible.getValue(); }
    void setValueAsString(const juce::String& text) override {
        if (!isReadOnly())
            runAndReportErrors(component, [&] { accessible.setValue(text); });
    }

private:
    juce::Component& component;
    AccessibleInterface accessible;
};

juce::AccessibilityActions makeActions(juce::Component& component, const AccessibleInterface& accessible) {
    using enum juce::AccessibilityActionType;
    juce::AccessibilityActions actions;
    for (const auto& [type, action] : {std::pair(press, accessible.press),
                                       {showMenu, accessible.showMenu},
                                       {toggle, accessible.isChecked ? accessible.press : nullptr}})
        if (action != nullptr)
            actions.addAction(type,
                              [&component, callback = action] { runAndReportErrors(component, callback); });
    return actions;
}

class Handler final : public juce::AccessibilityHandler {
public:
    Handler(juce::Component& owner, const AccessibleInterface& accessible)
        : AccessibilityHandler(owner, accessible.role, makeActions(owner, accessible),
                               Interfaces(std::make_unique<TextValue>(owner, accessible))),
          isChecked(accessible.isChecked), tooltipClient(dynamic_cast<juce::TooltipClient*>(&owner)) {}

    [[nodiscard]] juce::AccessibleState getCurrentState() const override {
        const juce::AccessibleState state = AccessibilityHandler::getCurrentState();
        if (isChecked == nullptr)
            return state;
        return isChecked() ? state.withCheckable().withChecked() : state.withCheckable();
    }

    [[nodiscard]] juce::String getHelp() const override {
        const juce::String help = AccessibilityHandler::getHelp();
        return help.isEmpty() && tooltipClient != nullptr ? tooltipClient->getTooltip() : help;
    }

private:
    std::function<bool()> isChecked;
    juce::TooltipClient* tooltipClient;
};

} // namespace

std::unique_ptr<juce::AccessibilityHandler> makeAccessibilityHandler(juce::Component& component,
                                                                     const AccessibleInterface& accessible) {
    return std::make_unique<Handler>(component, accessible);
}

} // namespace octadrift
