#include "Platform/HostDetection.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace octadrift {

#ifndef _WIN32
namespace {

/// Returns the address of `ARDOUR::revision`, which libardour exports, or null.
const char* const* findArdourRevision() {
    return static_cast<const char* const*>(dlsym(RTLD_DEFAULT, "_ZN6ARDOUR8revisionE"));
}

} // namespace
#endif

bool isArdourLibraryLoaded() {
#ifdef _WIN32
    // The 3 is libardour's ABI version, which is the same from Ardour 3 to 9.
    return GetModuleHandleW(L"ardour-3.dll") != nullptr;
#else
    return findArdourRevision() != nullptr;
#endif
}

std::string_view getArdourVersion() {
#ifndef _WIN32
    if (const char* const* revision = findArdourRevision())
        return *revision;
#endif
    return {};
}

bool isRunningUnderWine() {
#ifdef _WIN32
    // Only Wine's ntdll exports this function.
    static const bool isWine = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
    return isWine;
#else
    return false;
#endif
}

} // namespace octadrift
