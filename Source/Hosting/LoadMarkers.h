#pragma once

#include "Hosting/InstalledPlugin.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// A file that exists while a plug-in loads. One that outlives its process shows that the plug-in crashed it.
class CrashMarker {
public:
    explicit CrashMarker(const PluginReference& reference);
    ~CrashMarker() { file.deleteFile(); }
    CrashMarker(const CrashMarker&) = delete;
    CrashMarker& operator=(const CrashMarker&) = delete;

    static bool hasCrashed(const PluginReference& reference);
    static void removeAbandonedMarkers(const PluginReference& reference);

private:
    juce::File file;
};

/// A file that exists while this thread constructs a hosted Octadrift, which tells that one that it is
/// hosted. It is in another binary, and no plug-in format has a way to say so.
class NestingMarker {
public:
    /// Does nothing unless `plugin` is an Octadrift.
    explicit NestingMarker(const InstalledPlugin& plugin);
    ~NestingMarker();
    NestingMarker(const NestingMarker&) = delete;
    NestingMarker& operator=(const NestingMarker&) = delete;

    static bool isOctadrift(const InstalledPlugin& plugin);
    static bool existsForThisThread();

private:
    bool hasFile;
};

} // namespace octadrift
