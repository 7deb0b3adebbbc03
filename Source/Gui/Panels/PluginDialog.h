#pragma once

#include "Gui/Panels/SearchDialog.h"
#include "Hosting/PluginCatalog.h"

namespace octadrift {

/// Lists the installed plug-ins for the slot. Opening it scans the files that have changed, and closing it
/// cancels the scan.
class PluginDialog final : public SearchDialog {
public:
    explicit PluginDialog(EditorSession& owner);

    void open();
    void update() override;
    void visibilityChanged() override;

private:
    void startScan(const ScanOptions& options);
    void showCatalog();
    bool acceptEntry(std::size_t index) override;

    PushButton rescanButton{"Rescan", "Scan every file again, including those that failed.",
                            [this] { startScan({.ignoresCache = true}); }};
    PluginCatalog catalog;
    Task<PluginCatalog> scan;
};

} // namespace octadrift
