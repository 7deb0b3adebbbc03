#include "Gui/Panels/PluginDialog.h"

namespace octadrift {

PluginDialog::PluginDialog(EditorSession& owner)
    : SearchDialog(owner, "Choose a plug-in", "Plug-ins", "Load") {
    rescanButton.setSize(76, 30);
    addSearchRows(&rescanButton);
}

void PluginDialog::open() {
    showSearch();
    startScan({});
}

void PluginDialog::visibilityChanged() {
    if (!isVisible())
        scan.cancel();
}

void PluginDialog::startScan(const ScanOptions& options) {
    scan.start([options](const ProgressCallback& progress) { return scanPlugins(options, progress); });
}

void PluginDialog::update() try {
    if (const std::optional<double> progress = scan.getProgress())
        setProgressText("Scanning: " + juce::String(juce::roundToInt(100.0 * *progress)) +
                        "%. Cancel stops the scan, and keeps its results so far.");
    if (std::optional<PluginCatalog> result = scan.poll()) {
        catalog = std::move(*result);
        showCatalog();
    }
} catch (const UserError& error) {
    setWarning(toJuce(error.what()));
}

void PluginDialog::showCatalog() {
    std::vector<RowList::Row> entryRows;
    entryRows.reserve(catalog.plugins.size() + catalog.failures.size());
    for (const InstalledPlugin& plugin : catalog.plugins)
        entryRows.push_back(
            {toJuce(plugin.reference.name),
             toJuce(plugin.reference.format) + (plugin.isInstrument ? " instrument" : " effect"),
             toJuce(plugin.vendor)});
    for (const ScanResult& failure : catalog.failures)
        entryRows.push_back(
            {toJuce(failure.source.location).replace("\\", "/").fromLastOccurrenceOf("/", false, false),
             toJuce(failure.source.format) + " failed", toJuce(failure.error)});
    setWarning(entryRows.empty() ? "No plug-in was found in the standard directories, VST3_PATH or LV2_PATH."
                                 : "");
    setEntries(std::move(entryRows));
}

bool PluginDialog::acceptEntry(std::size_t index) {
    if (index >= catalog.plugins.size())
        throw UserError("this file cannot be loaded, because " +
                        catalog.failures[index - catalog.plugins.size()].error);
    session.slot.choose(catalog.plugins[index]);
    return true;
}

} // namespace octadrift
