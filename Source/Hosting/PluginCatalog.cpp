#include "Hosting/PluginCatalog.h"

#include "Hosting/PluginFormats.h"
#include "Model/Text.h"
#include "Platform/AtomicFile.h"

#include <set>
#include <thread>

namespace octadrift {

namespace {

juce::File getCatalogFile() {
    return getUserDirectory().getChildFile("Plug-ins/catalog.json");
}

/// An unreadable cache is an empty one.
std::vector<ScanResult> readScanCache() try {
    std::vector<ScanResult> results;
    for (const Json& entry : Json::parse(toNativeFile(getCatalogFile()).loadFileAsString().toStdString()))
        results.push_back(parseScanResult(entry));
    return results;
} catch (const Json::exception&) {
    return {};
}

void writeScanCache(const std::vector<ScanResult>& results) try {
    Json list = Json::array();
    for (const ScanResult& result : results)
        list.push_back(serialiseScanResult(result));
    toNativeFile(getCatalogFile().getParentDirectory()).createDirectory();
    writeFile(getCatalogFile(), writeJson(list));
} catch (
    const UserError&) { // NOLINT(bugprone-empty-catch): a read-only directory only makes the next scan slower
}

/// Calls `visit` with the result of each of `sources` until it returns false, and scans those that are not
/// cached.
void visitSources(const std::vector<PluginSource>& sources, const ScanOptions& options,
                  const ProgressCallback& progress, const std::function<bool(const ScanResult&)>& visit) {
    // Instances that search at the same time take turns, and reuse one another's results.
    static std::mutex scanLock;
    std::unique_lock lock(scanLock, std::defer_lock);
    while (!lock.try_lock()) {
        progress(0.0);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    std::vector<ScanResult> cache = options.ignoresCache ? std::vector<ScanResult>() : readScanCache();
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const PluginSource& source = sources[index];
        auto result = std::ranges::find(cache, source, &ScanResult::source);
        if (result == cache.end()) {
            const auto reportProgress = [&] {
                progress(static_cast<double>(index) / static_cast<double>(sources.size()));
            };
            reportProgress();
            std::erase_if(cache, [&source](const ScanResult& stale) {
                return stale.source.location == source.location;
            });
            result = cache.insert(cache.end(), scanInChildProcess(source, options.timeout, reportProgress));
            writeScanCache(cache);
        }
        if (!visit(*result))
            return;
    }
}

bool isSamePlugin(const PluginReference& first, const PluginReference& second) {
    return trimAndLowercase(first.format) == trimAndLowercase(second.format) &&
           trimAndLowercase(first.id) == trimAndLowercase(second.id);
}

std::optional<InstalledPlugin> findInResult(const ScanResult& result, const PluginReference& reference) {
    for (const InstalledPlugin& plugin : result.plugins)
        if (isSamePlugin(plugin.reference, reference))
            return plugin;
    return std::nullopt;
}

std::vector<PluginSource> listSourcesOfFormat(const std::string& format) {
    std::vector<PluginSource> sources = listPluginSources();
    std::erase_if(sources, [&format](const PluginSource& source) {
        return trimAndLowercase(source.format) != trimAndLowercase(format);
    });
    return sources;
}

} // namespace

PluginCatalog scanPlugins(const ScanOptions& options, const ProgressCallback& progress) {
    PluginCatalog catalog;
    std::set<std::string> listedIds;
    visitSources(listPluginSources(), options, progress, [&](const ScanResult& result) {
        if (!result.error.empty())
            catalog.failures.push_back(result);
        for (const InstalledPlugin& plugin : result.plugins)
            if (listedIds.insert(plugin.reference.id).second)
                catalog.plugins.push_back(plugin);
        return true;
    });
    std::ranges::stable_sort(catalog.plugins, {}, [](const InstalledPlugin& plugin) {
        return trimAndLowercase(plugin.reference.name);
    });
    return catalog;
}

std::optional<InstalledPlugin> findPluginWithoutScan(const PluginReference& reference) {
    // An LV2's ID is enough to load it, and loading reports a missing one.
    if (trimAndLowercase(reference.format) == trimAndLowercase(lv2FormatName))
        return InstalledPlugin{{lv2FormatName, reference.id, reference.name}};
    const std::vector<ScanResult> cache = readScanCache();
    for (const PluginSource& source : listSourcesOfFormat(reference.format))
        if (const auto result = std::ranges::find(cache, source, &ScanResult::source); result != cache.end())
            if (std::optional<InstalledPlugin> plugin = findInResult(*result, reference))
                return plugin;
    return std::nullopt;
}

InstalledPlugin requirePlugin(const PluginReference& reference, const ProgressCallback& progress) {
    std::optional<InstalledPlugin> plugin = findPluginWithoutScan(reference);
    if (plugin)
        return *plugin;
    std::vector<PluginSource> sources = listSourcesOfFormat(reference.format);
    std::ranges::stable_partition(sources, [&reference](const PluginSource& source) {
        return toJuce(source.location)
            .removeCharacters(" -_")
            .containsIgnoreCase(toJuce(reference.name).removeCharacters(" -_"));
    });
    visitSources(sources, {}, progress, [&](const ScanResult& result) {
        plugin = findInResult(result, reference);
        return !plugin;
    });
    if (!plugin)
        throw MissingPluginError(reference);
    return *plugin;
}

InstalledPlugin requirePluginByText(const std::string& idOrName, const ProgressCallback& progress) {
    const PluginCatalog catalog = scanPlugins({}, progress);
    std::vector<NamedItem> items;
    items.reserve(catalog.plugins.size());
    for (const InstalledPlugin& plugin : catalog.plugins)
        items.push_back({plugin.reference.id, plugin.reference.name, " (" + plugin.reference.format + ")"});
    return catalog.plugins[requireItemIndex(idOrName, items, "installed plug-in")];
}

} // namespace octadrift
