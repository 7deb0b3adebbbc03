#include "Apps/PluginProcessor.h"

#include "Gui/Editor.h"
#include "Model/ErrorMessages.h"
#include "Presets/FactoryPresets.h"

namespace octadrift {
namespace {

/// Displayed in place of an editor that could not be constructed.
class ErrorEditor final : public juce::AudioProcessorEditor {
public:
    ErrorEditor(juce::AudioProcessor& owner, const std::string& message)
        : AudioProcessorEditor(owner), label({}, "Cannot open the editor: " + toJuce(message)) {
        label.setColour(juce::Label::backgroundColourId, colours::window);
        label.setColour(juce::Label::textColourId, colours::warning);
        label.setSize(600, 120);
        addAndMakeVisible(label);
        setSize(label.getWidth(), label.getHeight());
    }

private:
    juce::Label label;
};

} // namespace

PluginProcessor::PluginProcessor(Product product) : Processor(product) {
    loadDocument(loadStartupPreset(product));
    startTimerHz(20);
    getLastCreatedOnThread() = this;
}

PluginProcessor*& PluginProcessor::getLastCreatedOnThread() {
    thread_local PluginProcessor* lastCreated = nullptr;
    return lastCreated;
}

juce::AudioProcessorEditor* PluginProcessor::createEditor() try { return new Editor(*this); } catch (...) {
    if (wrapperType == wrapperType_Standalone)
        throw; // Application::initialise reports the error.
    return new ErrorEditor(*this, describeCurrentException());
}

void PluginProcessor::setStateInformation(const void* data, int size) {
    restartFilter.install();
    Processor::setStateInformation(data, size);
}

void PluginProcessor::addListener(juce::AudioProcessorListener* listener) {
    restartFilter.addListener(listener);
    Processor::addListener(listener);
}

void PluginProcessor::removeListener(juce::AudioProcessorListener* listener) {
    restartFilter.removeListener(listener);
    Processor::removeListener(listener);
}

void PluginProcessor::timerCallback() try {
    flushHostNotifications();
    restartFilter.flushRequests();
} catch (...) {
    storeCurrentException();
}

} // namespace octadrift
