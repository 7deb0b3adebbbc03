#pragma once

#include <string_view>

namespace octadrift {

/// Whether this process has loaded libardour, the engine of Ardour, Mixbus, LiveTrax and their command-line
/// tools. The executable's name is not used.
bool isArdourLibraryLoaded();

/// The version of the loaded libardour, such as "7.3.0". Empty if there is none, and on Windows.
std::string_view getArdourVersion();

/// Whether this is a Windows process that Wine runs. False on Windows itself and on other systems.
bool isRunningUnderWine();

} // namespace octadrift
