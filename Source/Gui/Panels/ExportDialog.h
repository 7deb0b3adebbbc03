#pragma once

#include "Gui/Controls/SegmentedControl.h"
#include "Gui/EditorSession.h"
#include "Gui/Panels/Dialog.h"
#include "Offline/Batch.h"

namespace octadrift {

/// Renders the whole patch: a one-shot or a loop, as one file or as a batch of variations.
class ExportDialog final : public Dialog {
public:
    explicit ExportDialog(EditorSession& owner);

    void open();
    void update() override;

    /// Parses the fields, and returns a function that creates the export work for an output file. Throws a
    /// UserError for an invalid field.
    [[nodiscard]] std::function<Task<juce::File>::Work(const juce::File&)> createWorkFactory() const;

private:
    bool confirm() override;
    [[nodiscard]] RenderJob createRenderJob() const;
    void browseForInput();

    SegmentedControl kindSelector{"Kind", {"One-shot", "Loop"}};
    TextField notesField{"Notes"}, inputField{"Input"}, lengthField{"Length"}, firstBarField{"From bar"};
    IconButton browseButton{IconButton::Icon::down, "Choose the input", [this] { browseForInput(); }};
    TextField fileCountField{"Files"}, variationField{"Variation"}, loudnessField{"Loudness"};
    SegmentedControl formatSelector{"Format", {"WAV", "FLAC", "AIFF", "Ogg"}};
    SegmentedControl bitDepthSelector{"Depth", {"16-bit", "24-bit", "Float"}};
    SegmentedControl sampleRateSelector{"Sample rate",
                                        {"As it plays", "44.1 kHz", "48 kHz", "88.2 kHz", "96 kHz"}};
    SegmentedControl channelSelector{"Channels", {"Stereo", "Mono"}};
};

} // namespace octadrift
