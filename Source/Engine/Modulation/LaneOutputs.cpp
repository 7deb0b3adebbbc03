#include "Engine/Modulation/LaneOutputs.h"

#include "Model/LaneQueries.h"
#include "Noise/Blend.h"

namespace octadrift {
namespace {

/// This rate plus the burst at the start of playback stays within 500 messages in any second.
constexpr double ccMessagesPerSecond = 490.0;

} // namespace

CcOutput::Message CcOutput::makeMessage(const ParameterValues& values, int lane, float laneValue) {
    const auto getParam = [lane](LaneKey key) { return getLaneParam(lane, key); };
    const auto kind = values.as<MessageKind>(getParam(LaneKey::message));
    const int controller = kind == MessageKind::cc ? values.as<int>(getParam(LaneKey::cc)) - 1 : 0;
    const bool is14Bit = kind == MessageKind::cc
                             ? values.as<bool>(getParam(LaneKey::ccBits)) && controller < midiCc::fineOffset
                             : kind == MessageKind::bend;
    const float fraction =
        values.as<bool>(getParam(LaneKey::polarity)) ? laneValue : 0.5F * (laneValue + 1.0F);
    const float scaledValue = mixLinear(values[getParam(LaneKey::ccMin)], values[getParam(LaneKey::ccMax)],
                                        std::clamp(fraction, 0.0F, 1.0F));
    return {values.as<int>(getParam(LaneKey::ccChannel)), kind, controller, is14Bit,
            static_cast<int>(floorToInt((is14Bit ? scaledValue * 16383.0F / 127.0F : scaledValue) + 0.5F))};
}

void CcOutput::reset() {
    const std::array<Message, laneCount> messages = lastSent;
    *this = {};
    lastSent = messages;
    invalidateSentValues();
}

void CcOutput::invalidateSentValues() {
    for (Message& message : lastSent)
        message.value = -1;
}

void CcOutput::sendAlone(int lane) {
    constexpr double soloSeconds = 4.0;
    soloLane = lane;
    soloEndSeconds = elapsedSeconds + soloSeconds;
    invalidateSentValues();
}

LaneSet CcOutput::getSendingLanes() const {
    constexpr double holdSeconds = 0.3;
    LaneSet lanes;
    for (int lane = 0; lane < laneCount; ++lane)
        lanes[lane] = sendSeconds[lane].value_or(-holdSeconds) + holdSeconds > elapsedSeconds;
    return lanes;
}

bool CcOutput::trySend(const Message& message, int sample) {
    const int cost = message.kind == MessageKind::cc && message.is14Bit ? 2 : 1;
    if (tokens < cost || eventCount + 2 > eventList.size())
        return false;
    tokens -= cost;
    const auto appendEvent = [&](MidiMessage::Type type, int data1, int data2) {
        eventList[eventCount++] = {sample, MidiMessage::build(type, message.channel - 1, data1, data2)};
    };
    switch (message.kind) {
    case MessageKind::bend:
        appendEvent(MidiMessage::pitchBend, message.value & 127, message.value >> 7);
        break;
    case MessageKind::pressure: appendEvent(MidiMessage::channelPressure, message.value, 0); break;
    case MessageKind::cc:
        appendEvent(MidiMessage::controlChange, message.controller,
                    message.value >> (message.is14Bit ? 7 : 0));
        if (message.is14Bit)
            appendEvent(MidiMessage::controlChange, message.controller + midiCc::fineOffset,
                        message.value & 127);
    }
    return true;
}

bool CcOutput::tryRelease(int lane, int sample) {
    constexpr int bendCentre = 8192;
    Message rest = lastSent[lane];
    rest.value = rest.kind == MessageKind::bend ? bendCentre : 0;
    if (rest.kind != MessageKind::cc && !trySend(rest, sample))
        return false;
    lastSent[lane] = {};
    return true;
}

void CcOutput::sendMessages(const ParameterValues& values, const ModulationSources& sources,
                            const ControlBlock& controlBlock, int sample) {
    if (controlBlock.isPlaying && !wasPlaying)
        invalidateSentValues();
    wasPlaying = controlBlock.isPlaying;
    elapsedSeconds += controlBlock.getDurationSeconds();
    tokens = std::min(tokens + controlBlock.getDurationSeconds() * ccMessagesPerSecond, maxBurstMessages);
    if (isOff && !controlBlock.hasPatchChanged)
        return;
    isOff = true;
    for (int lane = 0; lane < laneCount; ++lane)
        isOff &= !sendsMidi(values, lane) && lastSent[lane].kind == MessageKind::cc;

    const int firstLane = nextLane;
    for (int laneOffset = 0; laneOffset < laneCount; ++laneOffset) {
        const int lane = (firstLane + laneOffset) % laneCount;
        // Messages sent while the host is stopped would trigger other plug-ins' MIDI learn.
        const bool isRunning = controlBlock.isPlaying ||
                               values.as<LaneMode>(getLaneParam(lane, LaneKey::mode)) == LaneMode::free;
        const bool isSolo = elapsedSeconds < soloEndSeconds;
        if (!sendsMidi(values, lane) || (isSolo ? lane != soloLane : !isRunning) ||
            values.as<bool>(Param::bypass)) {
            if (!tryRelease(lane, sample))
                return;
            continue;
        }
        const Message message = makeMessage(values, lane, sources.signals[lane][0]->at(0));
        if (message == lastSent[lane])
            continue;
        const bool hasNewDestination =
            message.kind != lastSent[lane].kind || message.channel != lastSent[lane].channel;
        if ((hasNewDestination && !tryRelease(lane, sample)) || !trySend(message, sample))
            return;
        lastSent[lane] = message;
        sendSeconds[lane] = elapsedSeconds;
        nextLane = (lane + 1) % laneCount;
    }
}

void CvOutput::prepareControlBlock(const ParameterValues& values, const ModulationSources& sources,
                                   const ControlBlock& controlBlock) {
    if (isOff && !controlBlock.hasPatchChanged && !controlBlock.isFirst)
        return;
    isOff = true;
    for (int lane = 0; lane < laneCount; ++lane) {
        const bool isOn = values.as<bool>(getLaneParam(lane, LaneKey::cv));
        const float target = isOn && !values.as<bool>(Param::bypass) ? 1.0F : 0.0F;
        Smoother& gate = gates[lane];
        if (controlBlock.isFirst)
            gate.jumpTo(target);
        else if (target == 0.0F && gate.isSettledAt(0.0F))
            continue;
        isOff = false;
        gate.advanceTowards(target, controlBlock.smoothingRate);

        Signal& voltage = voltages[lane];
        if (isOn) {
            voltage.setConstant(0.0F);
            voltage.add(*sources.signals[lane][0], gate.getPreviousValue(), gate.getValue(),
                        controlBlock.sampleCount);
            lastValues[lane] = sources.current[lane];
        } else {
            voltage.setRamp(lastValues[lane] * gate.getPreviousValue(), lastValues[lane] * gate.getValue(),
                            controlBlock.sampleCount);
        }
        if (gate.isSettledAt(0.0F))
            voltage.setConstant(0.0F);
    }
}

void CvOutput::write(int lane, int offset, float* out, int count) const {
    const Signal& voltage = voltages[lane];
    if (voltage.isConstant())
        std::fill_n(out, count, voltage.at(0));
    else
        std::copy_n(voltage.getView(offset).values, count, out);
}

} // namespace octadrift
