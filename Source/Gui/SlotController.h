#pragma once

#include "Gui/Notifications.h"
#include "Gui/Selection.h"
#include "Hosting/PluginLoader.h"
#include "Model/DocumentEditor.h"

namespace octadrift {

/// The editor's access to the hosted plug-in: choosing it, its editor, mapping by touch, and the names and
/// texts of its parameters. Message thread only.
class SlotController {
public:
    SlotController(PluginLoader& pluginLoader, DocumentEditor& editor, const Document& currentDocument,
                   Notifications& editorNotifications, Selection& editorSelection)
        : loader(pluginLoader), documentEditor(editor), document(currentDocument),
          notifications(editorNotifications), selection(editorSelection) {}
    /// The hosted editor closes with ours. On Linux, the DAW stops driving its events then.
    ~SlotController();
    SlotController(const SlotController&) = delete;
    SlotController& operator=(const SlotController&) = delete;

    /// Call on each refresh, with the key of the hosted parameter that the user has touched, or 0.
    void update(std::uint64_t touchedKey);

    [[nodiscard]] const PluginLoader& getLoader() const { return loader; }
    void choose(const InstalledPlugin& plugin);
    void retry() { loader.retry(); }
    /// Posts a notification if the plug-in has no editor.
    void openEditor();

    /// Maps the next hosted parameter that the user touches, and routes `source` to it unless that is `none`.
    /// Opens the hosted editor, or the list of parameters if there is none.
    void startMapping(Source source);
    void cancelMapping() { pendingSource.reset(); }
    [[nodiscard]] std::optional<Source> getPendingSource() const { return pendingSource; }
    /// Maps the hosted parameter with `key`, and adds the pending route in the same undo step.
    void finishMapping(std::uint64_t key);

    // These take any parameter. A mapped one has the hosted parameter's name, text and default.
    [[nodiscard]] juce::String getParameterName(Param id) const;
    [[nodiscard]] juce::String getParameterLabel(Param id) const;
    [[nodiscard]] std::string formatParameter(Param id, float value) const;
    [[nodiscard]] float getDefaultValue(Param id) const;
    /// Returns null unless `id` is mapped to a parameter of a running plug-in.
    [[nodiscard]] const HostedParameter* findHostedParameter(Param id) const;

    /// The owner of the dialogs sets these.
    std::function<void()> showPluginList, showParameterList;

private:
    [[nodiscard]] std::optional<juce::String> findHostedName(Param id) const;

    PluginLoader& loader;
    DocumentEditor& documentEditor;
    const Document& document;
    Notifications& notifications;
    Selection& selection;
    std::optional<Source> pendingSource; ///< Set while a mapping waits for its parameter.
    bool isWaitingForTouch = false;
};

} // namespace octadrift
