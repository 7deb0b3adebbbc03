#pragma once

#include "Gui/Controls/Buttons.h"
#include "Gui/SourceExport.h"
#include "Gui/View.h"

namespace octadrift {

/// Exports the selected source, by drag and drop or to a file.
class ExportBar final : public View {
public:
    /// `rangeProvider` returns the default beat range of a lane's export.
    ExportBar(EditorSession& owner, std::function<juce::Range<double>()> rangeProvider);

    void update() override {}
    void resized() override;
    /// Receives the mouse events of `dragButton`.
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& /*event*/) override { endDrag(); }

private:
    [[nodiscard]] juce::PopupMenu createKindMenu(const juce::String& heading,
                                                 std::optional<ExportKind> tickedKind,
                                                 const std::function<void(ExportKind)>& onSelect);
    void addLengthItems(juce::PopupMenu& menu);
    [[nodiscard]] SourceExport createExport(ExportKind kind);
    /// Returns the format in which the selected source is dragged out.
    ExportKind& getDragKind();
    void saveToFile(ExportKind kind);
    void exportForDrag();
    void endDrag();

    std::function<juce::Range<double>()> getDefaultRange;
    int barsFromStart = 0; ///< If 0, exports use `getDefaultRange`.
    ExportKind notesKind = ExportKind::notes;
    ExportKind laneKind = ExportKind::midiClip;
    ExportKind oscillatorKind = ExportKind::loop, particlesKind = ExportKind::loop;
    bool isDragging = false;
    std::optional<juce::File> fileToDrag; ///< Exported, and awaiting the next drag event.

    PushButton dragButton{"Drag out", "Drag this into your DAW. Click to choose the format."};
    PushButton exportButton{"To file", "Save this source to a file."};
};

} // namespace octadrift
