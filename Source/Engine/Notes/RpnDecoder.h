#pragma once

#include "Engine/Notes/Midi.h"
#include "Engine/Notes/NoteEvent.h"
#include "Model/Patch.h"

#include <optional>

namespace octadrift {

/// Decodes the registered parameters (RPN) that set the bend ranges, the MPE switch and the MPE zone. These
/// settings are parameters of the patch, so that they are saved with the song. The owner of the patch decodes
/// them, and the engine receives them like any other change of the patch.
class RpnDecoder {
public:
    /// Returns `patch` after `message`, or nothing if the message does not change it.
    std::optional<Patch> decodeMessage(MidiMessage message, const Patch& patch);
    /// True if `message` completes an MPE configuration that enables a zone.
    [[nodiscard]] bool enablesMpe(MidiMessage message) const;

private:
    struct Selection {
        int msb = midiCc::nullParameter;
        int lsb = midiCc::nullParameter;
    };

    [[nodiscard]] bool selectsMpeConfiguration(int channel) const;
    void applyDataEntry(int channel, int value, ParameterValues& values);

    std::array<Selection, midiChannelCount> selections;
    bool hasZone = false; ///< The controller has configured an MPE zone.
};

} // namespace octadrift
