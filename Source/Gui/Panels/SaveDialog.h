#pragma once

#include "Gui/Panels/LibraryDialog.h"

namespace octadrift {

/// Saves a user preset. Replacing an existing preset needs a second confirmation.
class SaveDialog final : public LibraryDialog {
public:
    SaveDialog(EditorSession& owner, PresetLibrary& presets);
    void open();

private:
    void showCategoryMenu();
    bool commitChange() override;
    void setReplacePrompt(bool shouldPrompt);

    TextField nameField{"Name"}, categoryField{"Category"}, tagsField{"Tags"},
        descriptionField{"What to try"};
    IconButton categoryButton{IconButton::Icon::down, "Choose a category", [this] { showCategoryMenu(); }};
    bool isReplacePromptVisible = false;
};

} // namespace octadrift
