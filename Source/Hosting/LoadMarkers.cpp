#include "Hosting/LoadMarkers.h"

#include "Platform/Files.h"
#include "Platform/Processes.h"

namespace octadrift {

namespace {

/// The name's extension is the ID of the process that made the marker.
juce::File getCrashMarkerFile(const PluginReference& reference, const juce::String& extension) {
    return getUserDirectory().getChildFile(
        "Plug-ins/loading-" + juce::String::toHexString(toJuce(reference.id).hashCode64()) + "." + extension);
}

juce::Array<juce::File> findAbandonedMarkers(const PluginReference& reference) {
    // A sandbox gives every start the same process ID, so an old marker is abandoned whatever its ID.
    constexpr double maxLoadSeconds = 120.0;
    const juce::File pattern = getCrashMarkerFile(reference, "*");
    juce::Array<juce::File> markers =
        pattern.getParentDirectory().findChildFiles(juce::File::findFiles, false, pattern.getFileName());
    markers.removeIf([](const juce::File& marker) {
        return isProcessRunning(marker.getFileExtension().substring(1).getIntValue()) &&
               (juce::Time::getCurrentTime() - marker.getLastModificationTime()).inSeconds() < maxLoadSeconds;
    });
    return markers;
}

juce::File getNestingMarkerFile() {
    const auto threadId = reinterpret_cast<juce::pointer_sized_int>(juce::Thread::getCurrentThreadId());
    return juce::File::getSpecialLocation(juce::File::tempDirectory)
        .getChildFile(".octadrift-hosting-" + juce::String(getProcessId()) + "-" +
                      juce::String::toHexString(threadId));
}

} // namespace

CrashMarker::CrashMarker(const PluginReference& reference)
    : file(getCrashMarkerFile(reference, juce::String(getProcessId()))) {
    file.create();
}

bool CrashMarker::hasCrashed(const PluginReference& reference) {
    return !findAbandonedMarkers(reference).isEmpty();
}

void CrashMarker::removeAbandonedMarkers(const PluginReference& reference) {
    for (const juce::File& marker : findAbandonedMarkers(reference))
        marker.deleteFile();
}

NestingMarker::NestingMarker(const InstalledPlugin& plugin)
    : hasFile(isOctadrift(plugin) && getNestingMarkerFile().create().wasOk()) {}

NestingMarker::~NestingMarker() {
    if (hasFile)
        getNestingMarkerFile().deleteFile();
}

bool NestingMarker::isOctadrift(const InstalledPlugin& plugin) {
    return plugin.vendor == "Octadrift" || plugin.reference.id.starts_with("urn:octadrift:");
}

bool NestingMarker::existsForThisThread() {
    return getNestingMarkerFile().existsAsFile();
}

} // namespace octadrift
