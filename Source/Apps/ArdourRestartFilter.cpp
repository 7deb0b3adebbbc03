#include "Apps/ArdourRestartFilter.h"

#include "Platform/HostDetection.h"

// The VST3 headers require a build type, and the sanitizer builds define neither NDEBUG nor _DEBUG.
#if !defined(NDEBUG) && !defined(_DEBUG) && !defined(RELEASE)
#define RELEASE 1 // NOLINT(*-macro-usage,*-macro-to-enum)
#endif
#include <public.sdk/source/vst/vsteditcontroller.h>

namespace octadrift {

namespace vst = Steinberg::Vst;

/// Reference-counted, and owned by the edit controller.
class ArdourRestartFilter::Handler final : public Steinberg::FObject,
                                           public vst::IComponentHandler { // NOLINT(*-multiple-inheritance)
public:
    explicit Handler(vst::IComponentHandler* hostHandler) : host(hostHandler) {}

    void flushRequests(vst::EditController& controller) {
        // Ardour may have written its old values to the controller since the load. JUCE reads the processor's
        // again, and ignores the stream.
        if ((pendingFlags & vst::kParamValuesChanged) != 0)
            controller.setComponentState(nullptr);
        if (const Steinberg::int32 flags = pendingFlags.exchange(0); flags != 0)
            host->restartComponent(flags);
    }

    Steinberg::tresult PLUGIN_API restartComponent(Steinberg::int32 flags) override {
        pendingFlags |= flags;
        return Steinberg::kResultOk;
    }

    Steinberg::tresult PLUGIN_API beginEdit(vst::ParamID id) override { return host->beginEdit(id); }
    Steinberg::tresult PLUGIN_API performEdit(vst::ParamID id, vst::ParamValue value) override {
        return host->performEdit(id, value);
    }
    Steinberg::tresult PLUGIN_API endEdit(vst::ParamID id) override { return host->endEdit(id); }
    /// The host's other interfaces need no filter.
    Steinberg::tresult PLUGIN_API queryInterface(const Steinberg::TUID id, void** result) override {
        return host->queryInterface(id, result);
    }
    Steinberg::uint32 PLUGIN_API addRef() override { return FObject::addRef(); }
    Steinberg::uint32 PLUGIN_API release() override { return FObject::release(); }

private:
    Steinberg::IPtr<vst::IComponentHandler> host;
    std::atomic<Steinberg::int32> pendingFlags = 0;
};

void ArdourRestartFilter::addListener(juce::AudioProcessorListener* listener) {
    const std::scoped_lock lock(mutex);
    if (dynamic_cast<vst::EditController*>(listener) != nullptr && getArdourVersion().starts_with("7.3"))
        controllerListener = listener;
}

void ArdourRestartFilter::removeListener(juce::AudioProcessorListener* listener) {
    const std::scoped_lock lock(mutex);
    if (listener == controllerListener)
        controllerListener = nullptr;
}

void ArdourRestartFilter::install() {
    const std::scoped_lock lock(mutex);
    auto* controller = dynamic_cast<vst::EditController*>(controllerListener);
    vst::IComponentHandler* handler = controller != nullptr ? controller->getComponentHandler() : nullptr;
    if (handler != nullptr && dynamic_cast<Handler*>(handler) == nullptr)
        controller->setComponentHandler(Steinberg::owned(new Handler(handler)));
}

void ArdourRestartFilter::flushRequests() {
    // The request waits for Ardour's lock, whose holder may be calling `install`. So `mutex` is released
    // first.
    std::unique_lock lock(mutex);
    auto* controller = dynamic_cast<vst::EditController*>(controllerListener);
    const Steinberg::IPtr<Handler> handler(
        controller != nullptr ? dynamic_cast<Handler*>(controller->getComponentHandler()) : nullptr);
    lock.unlock();
    if (handler != nullptr)
        handler->flushRequests(*controller);
}

} // namespace octadrift
