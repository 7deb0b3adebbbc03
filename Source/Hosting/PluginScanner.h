#pragma once

#include "Hosting/InstalledPlugin.h"
#include "Platform/JuceVersions.h"

#include <chrono>

namespace octadrift {

inline constexpr std::chrono::seconds defaultScanTimeout(30);

/// What the scan of one source found.
struct ScanResult {
    PluginSource source;
    std::vector<InstalledPlugin> plugins{};
    std::string error{}; ///< Empty unless the scan failed.
};

/// Scans `source` in a child process, so that its crash or hang is only an `error` of the result. Throws a
/// UserError if the scanner cannot start. An exception from `checkCancelled` kills the child.
ScanResult scanInChildProcess(const PluginSource& source, std::chrono::milliseconds timeout,
                              const std::function<void()>& checkCancelled);
/// The child's side: scans in this process, and writes the result to `outputFile`.
void scanToFile(const PluginSource& source, const juce::File& outputFile);

Json serialiseScanResult(const ScanResult& result);
/// Throws a Json::exception if a field is missing.
ScanResult parseScanResult(const Json& object);

} // namespace octadrift
