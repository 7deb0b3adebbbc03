#pragma once

#include "Platform/JuceVersions.h"
#include "Platform/Task.h"

namespace octadrift::cli {

/// Sets the Windows console's output code page to UTF-8 until exit. Does nothing on other systems.
void enableUtf8Output();

/// Handles the termination signals, so that an interrupted process leaves no temporary file.
void installSignalHandlers();
/// If a termination signal was caught, raises it again with the default action, so that the shell sees it.
void exitIfInterrupted();

/// Prints a percentage on standard error, if that is a terminal and the work has taken at least 500 ms.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// The callback refers to this object, and throws a UserError after a termination signal.
    ProgressCallback makeCallback(int fileCount = 1);

private:
    void printProgress(double fraction, int fileCount);

    juce::uint32 startTimeMs = juce::Time::getMillisecondCounter();
    int lastPercent = -1;
    bool hasPrinted = false;
};

/// Sends standard output to standard error during its lifetime, so that what a hosted plug-in prints cannot
/// corrupt a list.
class ScopedOutputRedirect {
public:
    ScopedOutputRedirect();
    ~ScopedOutputRedirect();
    ScopedOutputRedirect(const ScopedOutputRedirect&) = delete;
    ScopedOutputRedirect& operator=(const ScopedOutputRedirect&) = delete;

private:
    int originalOutput;
};

} // namespace octadrift::cli
