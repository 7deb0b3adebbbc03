#pragma once

#include "Hosting/PluginScanner.h"
#include "Platform/Task.h"

namespace octadrift {

// The installed plug-ins. Scan results are cached in the user directory, and a source is scanned again only
// when its files change. Any thread may call these functions, and an exception from `progress` cancels a scan
// but keeps its results so far.

struct PluginCatalog {
    std::vector<InstalledPlugin>
        plugins; ///< Sorted by name. Of two with one ID, the first in the search path.
    std::vector<ScanResult> failures;
};

struct ScanOptions {
    bool ignoresCache = false;
    std::chrono::milliseconds timeout = defaultScanTimeout; ///< For each source.
};

PluginCatalog scanPlugins(const ScanOptions& options, const ProgressCallback& progress);

/// Returns the plug-in with the format and ID of `reference`, if that needs no scan.
std::optional<InstalledPlugin> findPluginWithoutScan(const PluginReference& reference);
/// Scans until it finds the plug-in, starting with the files whose names resemble its name. Throws a
/// MissingPluginError.
InstalledPlugin requirePlugin(const PluginReference& reference, const ProgressCallback& progress);
/// Finds a plug-in by ID, or else by name in any letter case. Throws a UserError if none or several match.
InstalledPlugin requirePluginByText(const std::string& idOrName, const ProgressCallback& progress);

} // namespace octadrift
