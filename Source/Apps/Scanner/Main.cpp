// The child process in which Octadrift scans one plug-in file. See Hosting/PluginScanner.h.

#include "Hosting/PluginScanner.h"

#include <iostream>
#include <span>
#include <thread>

int main(int argumentCount,
         char** argumentValues) { // NOLINT(bugprone-exception-escape): the parent reports a crash
    using namespace octadrift;
    const std::span arguments(argumentValues, static_cast<std::size_t>(argumentCount));
    if (arguments.size() != 4) {
        std::cerr << "Usage: octadrift-scanner FORMAT LOCATION OUTPUT_FILE\nTo list plug-ins, run: octadrift "
                     "plugins\n";
        return 2;
    }
    // A crash must leave no dialog or core file, and a hang must end even if the parent has gone.
    juce::SystemStats::setApplicationCrashHandler([](void* /*details*/) { std::_Exit(1); });
    std::thread([] {
        std::this_thread::sleep_for(2 * defaultScanTimeout);
        std::_Exit(1);
    }).detach();
    const juce::ScopedJuceInitialiser_GUI juceLifetime;
    scanToFile({arguments[1], arguments[2]}, juce::File(toJuce(arguments[3])));
    std::_Exit(0); // Some plug-ins crash when they are unloaded.
}
