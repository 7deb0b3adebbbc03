#pragma once

#include "Gui/Panels/ChainPanel.h"
#include "Gui/Panels/Header.h"
#include "Gui/Panels/LinkDialog.h"
#include "Gui/Panels/MacroPanel.h"
#include "Gui/Panels/NotesPanel.h"
#include "Gui/Panels/ParameterDialog.h"
#include "Gui/Panels/PluginDialog.h"
#include "Gui/Panels/RoutesPanel.h"
#include "Gui/Panels/SourceDisplay.h"
#include "Gui/Panels/SourcePanel.h"
#include "Gui/Panels/SourceTabRow.h"
#include "Gui/Views/Keyboard.h"
#include "Gui/Views/ModWheel.h"

namespace octadrift {

/// Owns every panel and dialog of the editor, and lays them out at 100% scale.
class EditorContent final : public View {
public:
    EditorContent(EditorSession& owner, const std::function<void(float)>& setScale);

    /// Shows the source or page called `name`, or "notes", "presets", "save" or "export". For any other name,
    /// throws a UserError that lists the valid ones.
    void showByName(const juce::String& name);
    /// Closes the frontmost dialog, or else the preset browser. Returns false if neither is open.
    bool closeDialog();
    /// Returns null in the effect, which has no on-screen keyboard.
    [[nodiscard]] Keyboard* getKeyboard() const { return keyboard.get(); }

    void update() override;
    void paint(juce::Graphics& g) override { g.fillAll(colours::window); }
    void resized() override;

private:
    void sendPanic();

    PresetLibrary library{session.getPatch().product};
    RenameDialog renameDialog{session, library};
    PresetBrowser browser{session, library, renameDialog};
    ExportDialog exportDialog{session};
    SaveDialog saveDialog{session, library};
    PluginDialog pluginDialog{session};
    ParameterDialog parameterDialog{session};
    LinkDialog linkDialog{session};
    const std::array<Component*, 6> dialogs{&linkDialog,   &saveDialog,   &renameDialog,
                                            &exportDialog, &pluginDialog, &parameterDialog};
    Header header;
    SourceTabRow sourceTabs{session};
    SourceDisplay display{session};
    juce::OwnedArray<SourcePanel> sourcePanels;
    NotesPanel notesPanel{session};
    ChainPanel chainPanel{session};
    MacroPanel macroPanel{session};
    RoutesPanel routesPanel{session};
    PushButton latchButton{"Latch", "Keep notes sounding until you press them again."};
    ModWheel modWheel{session};
    std::unique_ptr<Keyboard> keyboard;
};

} // namespace octadrift
