#include "Engine/Notes/RpnDecoder.h"

#include "Engine/Notes/ChannelControllers.h"

namespace octadrift {

namespace {

constexpr int bendRangeRpn = 0;
constexpr int mpeConfigurationRpn = 6;

} // namespace

std::optional<Patch> RpnDecoder::decodeMessage(MidiMessage message, const Patch& patch) {
    if (message.getType() != MidiMessage::controlChange || !patch.getTable().contains(Param::bendRange))
        return std::nullopt;
    Selection& selection = selections[message.getChannel()];
    switch (message.data1) {
    case midiCc::rpnMsb: selection.msb = message.data2; break;
    case midiCc::rpnLsb: selection.lsb = message.data2; break;
    case midiCc::nrpnMsb:
    case midiCc::nrpnLsb:
    case midiCc::resetAll: selection = {}; break;
    case midiCc::dataEntry: {
        Patch changed = patch;
        applyDataEntry(message.getChannel(), message.data2, changed.values);
        if (changed.values != patch.values)
            return changed;
        break;
    }
    default: break;
    }
    return std::nullopt;
}

bool RpnDecoder::enablesMpe(MidiMessage message) const {
    return message.getType() == MidiMessage::controlChange && message.data1 == midiCc::dataEntry &&
           message.data2 > 0 && selectsMpeConfiguration(message.getChannel());
}

bool RpnDecoder::selectsMpeConfiguration(int channel) const {
    const bool isMasterChannel = channel == 0 || channel == midiChannelCount - 1;
    return isMasterChannel && selections[channel].msb == 0 && selections[channel].lsb == mpeConfigurationRpn;
}

void RpnDecoder::applyDataEntry(int channel, int value, ParameterValues& values) {
    const Selection selection = selections[channel];

    if (selection.msb == 0 && selection.lsb == bendRangeRpn) {
        const MpeSetup mpe = MpeSetup::fromValues(values);
        const Param rangeParam =
            (mpe.isOn || hasZone) && channel != mpe.masterChannel ? Param::mpeBendRange : Param::bendRange;
        values[rangeParam] = getParameterSpec(rangeParam).constrain(static_cast<float>(value));
    } else if (selectsMpeConfiguration(channel)) {
        // `value` is the zone's channel count. A controller also sends 0 for the zone that it does not use.
        if (value > 0 || channel == MpeSetup::fromValues(values).masterChannel) {
            hasZone = value > 0;
            values[Param::mpe] = hasZone ? 1.0F : 0.0F;
        }
        if (value > 0) {
            values[Param::mpeZone] = channel == 0 ? 0.0F : 1.0F;
            values[Param::mpeBendRange] = getParameterSpec(Param::mpeBendRange).defaultValue;
        }
    }
}

} // namespace octadrift
