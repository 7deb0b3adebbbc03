// A VST3 for the tests of the plug-in slot. It uses only the SDK's interfaces, so it has no threads of its
// own. PROBE_CRASHES_IN_SCAN and PROBE_HANGS_IN_SCAN build faulty variants, and the environment variable
// SLOT_PROBE_CRASH makes it crash while it loads.

#include "Probe/ProbeControl.h"

#include <pluginterfaces/base/ibstream.h>
#include <pluginterfaces/gui/iplugview.h>
#include <pluginterfaces/vst/ivstaudioprocessor.h>
#include <pluginterfaces/vst/ivsteditcontroller.h>
#include <pluginterfaces/vst/ivstevents.h>
#include <pluginterfaces/vst/ivstparameterchanges.h>
#include <pluginterfaces/vst/ivstprocesscontext.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>
#include <string>
#include <thread>
#include <vector>

namespace octadrift::test {
namespace {

using namespace Steinberg;
using namespace Steinberg::Vst;

std::atomic<ProbeControl*> latestProbe = nullptr;
std::atomic<int> probeCount = 0;

void copyText(const std::string& text, TChar* out) {
    *std::ranges::copy(text, out).out = 0;
}

/// Implements `queryInterface` for one interface of `object`.
template <typename Interface>
bool provideInterface(const TUID requestedId, const TUID interfaceId, Interface* object, void** result) {
    if (std::memcmp(requestedId, interfaceId, sizeof(TUID)) != 0)
        return false;
    object->addRef();
    *result = object;
    return true;
}

/// An editor that draws nothing. Its plug-in owns it.
struct ProbeView final : IPlugView {
    tresult PLUGIN_API queryInterface(const TUID id, void** result) override {
        return provideInterface<IPlugView>(id, IPlugView_iid, this, result) ? kResultOk : kNoInterface;
    }
    uint32 PLUGIN_API addRef() override { return ++referenceCount; }
    uint32 PLUGIN_API release() override { return --referenceCount; }
    tresult PLUGIN_API isPlatformTypeSupported(FIDString) override { return kResultTrue; }
    tresult PLUGIN_API attached(void*, FIDString) override { return kResultOk; }
    tresult PLUGIN_API removed() override { return kResultOk; }
    tresult PLUGIN_API onWheel(float) override { return kResultFalse; }
    tresult PLUGIN_API onKeyDown(char16, int16, int16) override { return kResultFalse; }
    tresult PLUGIN_API onKeyUp(char16, int16, int16) override { return kResultFalse; }
    tresult PLUGIN_API getSize(ViewRect* size) override {
        *size = {0, 0, 160, 100};
        return kResultOk;
    }
    tresult PLUGIN_API onSize(ViewRect*) override { return kResultOk; }
    tresult PLUGIN_API onFocus(TBool) override { return kResultOk; }
    tresult PLUGIN_API setFrame(IPlugFrame*) override { return kResultOk; }
    tresult PLUGIN_API canResize() override { return kResultFalse; }
    tresult PLUGIN_API checkSizeConstraint(ViewRect*) override { return kResultFalse; }

    uint32 referenceCount = 0;
};

class Probe final : public IComponent, public IAudioProcessor, public IEditController, public ProbeControl {
public:
    explicit Probe(bool isSynthesiser) : isSynth(isSynthesiser) {
        if (std::getenv("SLOT_PROBE_CRASH") != nullptr)
            std::_Exit(99);
        values[probeParam::level] = controllerValues[probeParam::level] = 1.0;
        records.reserve(1 << 16);
        latestProbe = this;
        ++probeCount;
    }

    tresult PLUGIN_API queryInterface(const TUID id, void** result) override {
        const bool isProvided = provideInterface<IComponent>(id, FUnknown_iid, this, result) ||
                                provideInterface<IComponent>(id, IComponent_iid, this, result) ||
                                provideInterface<IAudioProcessor>(id, IAudioProcessor_iid, this, result) ||
                                provideInterface<IEditController>(id, IEditController_iid, this, result);
        return isProvided ? kResultOk : kNoInterface;
    }
    uint32 PLUGIN_API addRef() override { return ++referenceCount; }
    uint32 PLUGIN_API release() override {
        const uint32 remainingCount = --referenceCount;
        if (remainingCount == 0) {
            if (view.referenceCount > 0)
                std::abort(); // The editor must close before its plug-in.
            --probeCount;
            delete this;
        }
        return remainingCount;
    }

    // IComponent
    tresult PLUGIN_API initialize(FUnknown*) override { return kResultOk; }
    tresult PLUGIN_API terminate() override { return kResultOk; }
    tresult PLUGIN_API getControllerClassId(TUID) override { return kNotImplemented; }
    tresult PLUGIN_API setIoMode(IoMode) override { return kNotImplemented; }
    int32 PLUGIN_API getBusCount(MediaType type, BusDirection direction) override {
        if (type == kEvent)
            return direction == kInput ? 1 : 0;
        return direction == kOutput ? 1 : (isSynth ? 0 : 2);
    }
    tresult PLUGIN_API getBusInfo(MediaType type, BusDirection direction, int32 index,
                                  BusInfo& bus) override {
        bus = {type,
               direction,
               type == kEvent ? 16 : 2,
               {},
               index == 0 ? kMain : kAux,
               index == 0 ? uint32{BusInfo::kDefaultActive} : 0U};
        return kResultOk;
    }
    tresult PLUGIN_API getRoutingInfo(RoutingInfo&, RoutingInfo&) override { return kNotImplemented; }
    tresult PLUGIN_API activateBus(MediaType, BusDirection, int32, TBool) override { return kResultOk; }
    tresult PLUGIN_API setActive(TBool) override {
        history = {};
        noteCount = 0;
        return kResultOk;
    }
    tresult PLUGIN_API setState(IBStream* stream) override {
        std::array<double, probeParam::count> state{};
        int32 byteCount = 0;
        if (stream->read(state.data(), sizeof state, &byteCount) != kResultOk || byteCount != sizeof state)
            return kResultFalse;
        std::ranges::copy(state, values.begin());
        controllerValues = state;
        return kResultOk;
    }
    tresult PLUGIN_API getState(IBStream* stream) override {
        std::array<double, probeParam::count> state{};
        std::ranges::copy(values, state.begin());
        return stream->write(state.data(), sizeof state, nullptr);
    }

    // IAudioProcessor
    tresult PLUGIN_API setBusArrangements(SpeakerArrangement*, int32, SpeakerArrangement* outputs,
                                          int32) override {
        return outputs[0] == SpeakerArr::kStereo ? kResultOk : kResultFalse;
    }
    tresult PLUGIN_API getBusArrangement(BusDirection, int32, SpeakerArrangement& arrangement) override {
        arrangement = SpeakerArr::kStereo;
        return kResultOk;
    }
    tresult PLUGIN_API canProcessSampleSize(int32 size) override {
        return size == kSample32 ? kResultTrue : kResultFalse;
    }
    uint32 PLUGIN_API getLatencySamples() override {
        return toLatency(controllerValues[probeParam::latency]);
    }
    tresult PLUGIN_API setupProcessing(ProcessSetup& setup) override {
        context.sampleRate = setup.sampleRate;
        return kResultOk;
    }
    tresult PLUGIN_API setProcessing(TBool) override { return kResultOk; }
    uint32 PLUGIN_API getTailSamples() override { return kNoTail; }
    tresult PLUGIN_API process(ProcessData& data) override {
        const int64 songSample = data.processContext->projectTimeSamples;
        context = {data.processMode == kOffline, (data.processContext->state & ProcessContext::kPlaying) != 0,
                   data.processContext->tempo, context.sampleRate};
        readParameterChanges(*data.inputParameterChanges, songSample);
        int32 renderedCount = 0;
        for (int32 index = 0; index < data.inputEvents->getEventCount(); ++index) {
            Event event{};
            data.inputEvents->getEvent(index, event);
            render(data, renderedCount, event.sampleOffset);
            renderedCount = event.sampleOffset;
            applyEvent(event, songSample + event.sampleOffset);
        }
        render(data, renderedCount, data.numSamples);
        return kResultOk;
    }

    // IEditController
    tresult PLUGIN_API setComponentState(IBStream*) override { return kResultOk; }
    int32 PLUGIN_API getParameterCount() override { return probeParam::count; }
    tresult PLUGIN_API getParameterInfo(int32 index, ParameterInfo& info) override {
        static constexpr std::array names{"Level", "Signal", "Sidechain", "Latency", "NaN", "Echo", "Meter"};
        info = {};
        info.id = static_cast<ParamID>(index);
        copyText(info.id < probeParam::firstSpare
                     ? names[info.id]
                     : "Spare " + std::to_string(info.id - probeParam::firstSpare + 1),
                 info.title);
        copyText("units", info.units);
        info.defaultNormalizedValue = info.id == probeParam::level ? 1.0 : 0.0;
        info.flags = info.id == probeParam::meter ? ParameterInfo::kIsReadOnly : ParameterInfo::kCanAutomate;
        return kResultOk;
    }
    tresult PLUGIN_API getParamStringByValue(ParamID, ParamValue value, String128 text) override {
        copyText(std::to_string(std::lround(1000.0 * value)), text);
        return kResultOk;
    }
    tresult PLUGIN_API getParamValueByString(ParamID, TChar* text, ParamValue& value) override {
        int number = 0;
        for (; *text >= '0' && *text <= '9'; ++text)
            number = 10 * number + (*text - '0');
        value = number / 1000.0;
        return kResultOk;
    }
    ParamValue PLUGIN_API normalizedParamToPlain(ParamID, ParamValue value) override { return value; }
    ParamValue PLUGIN_API plainParamToNormalized(ParamID, ParamValue value) override { return value; }
    ParamValue PLUGIN_API getParamNormalized(ParamID id) override { return controllerValues[id]; }
    tresult PLUGIN_API setParamNormalized(ParamID id, ParamValue value) override {
        const bool hasChanged = controllerValues[id] != value;
        controllerValues[id] = value;
        if (id == probeParam::latency && hasChanged)
            handler->restartComponent(kLatencyChanged);
        if (id == probeParam::signal && controllerValues[probeParam::echo] > 0.5 && !isEditing)
            turnKnob(id, std::round(100.0 * value) / 100.0);
        return kResultOk;
    }
    tresult PLUGIN_API setComponentHandler(IComponentHandler* newHandler) override {
        handler = newHandler;
        return kResultOk;
    }
    IPlugView* PLUGIN_API createView(FIDString) override {
        if (isSynth)
            return nullptr;
        view.addRef();
        return &view;
    }

    // ProbeControl
    void turnKnob(std::uint32_t id, double value) override {
        isEditing = true;
        handler->beginEdit(id);
        handler->performEdit(id, value);
        handler->endEdit(id);
        isEditing = false;
    }
    [[nodiscard]] double getValue(std::uint32_t id) const override { return values[id]; }
    [[nodiscard]] std::span<const Record> getRecords() const override { return records; }
    [[nodiscard]] Context getContext() const override { return context; }
    [[nodiscard]] bool hasView() const override { return view.referenceCount > 0; }

private:
    static constexpr std::size_t historySize = 2UZ * maxProbeLatencySamples;

    static uint32 toLatency(double value) {
        return static_cast<uint32>(std::lround(value * maxProbeLatencySamples));
    }

    void addRecord(const Record& record) {
        if (records.size() < records.capacity())
            records.push_back(record);
    }

    void readParameterChanges(IParameterChanges& changes, int64 songSample) {
        for (int32 index = 0; index < changes.getParameterCount(); ++index) {
            IParamValueQueue& queue = *changes.getParameterData(index);
            int32 offset = 0;
            ParamValue value = 0.0;
            queue.getPoint(queue.getPointCount() - 1, offset, value);
            values[queue.getParameterId()].store(value, std::memory_order_relaxed);
            addRecord({Record::Type::parameter, songSample + offset, queue.getParameterId(), value});
        }
    }

    void applyEvent(const Event& event, int64 songSample) {
        if (event.type == Event::kNoteOnEvent) {
            ++noteCount;
            addRecord({Record::Type::noteOn, songSample, static_cast<std::uint32_t>(event.noteOn.pitch),
                       event.noteOn.velocity});
        } else if (event.type == Event::kNoteOffEvent) {
            noteCount = std::max(noteCount - 1, 0);
            addRecord(
                {Record::Type::noteOff, songSample, static_cast<std::uint32_t>(event.noteOff.pitch), 0.0});
        } else if (event.type == Event::kDataEvent) {
            addRecord({Record::Type::sysEx, songSample, event.data.size, 0.0});
        }
    }

    void render(const ProcessData& data, int32 startSample, int32 endSample) {
        const std::size_t delay = toLatency(values[probeParam::latency]);
        const double level = values[probeParam::level], signal = values[probeParam::signal],
                     sidechainGain = values[probeParam::sidechain];
        const bool outputsNan = values[probeParam::nan] > 0.5;
        for (int32 sample = startSample; sample < endSample; ++sample) {
            const double sidechain = isSynth ? 0.0 : data.inputs[1].channelBuffers32[0][sample];
            for (std::size_t channel = 0; channel < 2; ++channel) {
                const double input =
                    isSynth ? 0.125 * noteCount : data.inputs[0].channelBuffers32[channel][sample];
                history[channel][writeIndex] =
                    static_cast<float>(input * level + signal + sidechain * sidechainGain);
                data.outputs[0].channelBuffers32[channel][sample] =
                    outputsNan ? std::numeric_limits<float>::quiet_NaN()
                               : history[channel][(writeIndex + historySize - delay) % historySize];
            }
            writeIndex = (writeIndex + 1) % historySize;
        }
    }

    const bool isSynth;
    std::atomic<uint32> referenceCount = 0;
    std::array<std::atomic<double>, probeParam::count> values{};
    std::array<double, probeParam::count> controllerValues{};
    IComponentHandler* handler = nullptr;
    ProbeView view;
    bool isEditing = false;
    std::vector<Record> records;
    Context context;
    std::array<std::array<float, historySize>, 2> history{};
    std::size_t writeIndex = 0;
    int noteCount = 0;
};

struct ProbeFactory final : IPluginFactory2 {
    /// The last byte of a class ID is 0 for the effect and 1 for the synthesiser.
    static constexpr std::size_t kindByte = sizeof(TUID) - 1;

    tresult PLUGIN_API queryInterface(const TUID id, void** result) override {
        return provideInterface<IPluginFactory2>(id, IPluginFactory2_iid, this, result) ||
                       provideInterface<IPluginFactory>(id, IPluginFactory_iid, this, result)
                   ? kResultOk
                   : kNoInterface;
    }
    uint32 PLUGIN_API addRef() override { return 1; }
    uint32 PLUGIN_API release() override { return 1; }
    tresult PLUGIN_API getFactoryInfo(PFactoryInfo* info) override {
        *info = {};
        std::ranges::copy("Test Vendor", info->vendor);
        return kResultOk;
    }
    int32 PLUGIN_API countClasses() override { return 2; }
    tresult PLUGIN_API getClassInfo2(int32 index, PClassInfo2* info) override {
        *info = {};
        // The bytes that Windows swaps are equal, so that the ID is the same on every system.
        std::ranges::fill(info->cid, 'P');
        info->cid[kindByte] = static_cast<char>(index);
        info->cardinality = PClassInfo::kManyInstances;
        std::ranges::copy(kVstAudioEffectClass, info->category);
        std::ranges::copy(std::string_view(index == 0 ? "Slot Probe" : "Slot Probe Synth"), info->name);
        std::ranges::copy(std::string_view(index == 0 ? "Fx" : "Instrument"), info->subCategories);
        return kResultOk;
    }
    tresult PLUGIN_API getClassInfo(int32 index, PClassInfo* info) override {
        PClassInfo2 fullInfo;
        getClassInfo2(index, &fullInfo);
        std::ranges::copy(fullInfo.cid, info->cid);
        std::ranges::copy(fullInfo.category, info->category);
        std::ranges::copy(fullInfo.name, info->name);
        info->cardinality = fullInfo.cardinality;
        return kResultOk;
    }
    tresult PLUGIN_API createInstance(FIDString classId, FIDString interfaceId, void** result) override {
        auto* probe = new Probe(classId[kindByte] == 1);
        probe->addRef();
        const tresult status = probe->queryInterface(interfaceId, result);
        probe->release();
        return status;
    }
};

} // namespace
} // namespace octadrift::test

#ifdef _WIN32
#define PROBE_EXPORT extern "C" __declspec(dllexport)
#else
#define PROBE_EXPORT extern "C" __attribute__((visibility("default")))
#endif

// NOLINTBEGIN(readability-identifier-naming): VST3 names its entry points.
PROBE_EXPORT Steinberg::IPluginFactory* PLUGIN_API GetPluginFactory() {
#if PROBE_CRASHES_IN_SCAN
    std::abort();
#elif PROBE_HANGS_IN_SCAN
    std::this_thread::sleep_for(std::chrono::hours(1));
#endif
    static octadrift::test::ProbeFactory factory;
    return &factory;
}
PROBE_EXPORT bool ModuleEntry(void* /*handle*/) {
    return true;
}
PROBE_EXPORT bool ModuleExit() {
    return true;
}
// NOLINTEND(readability-identifier-naming)
PROBE_EXPORT bool bundleEntry(void* /*bundle*/) {
    return true;
}
PROBE_EXPORT bool bundleExit() {
    return true;
}

PROBE_EXPORT octadrift::test::ProbeControl* getLatestProbe() {
    return octadrift::test::latestProbe;
}
PROBE_EXPORT int getProbeCount() {
    return octadrift::test::probeCount;
}
