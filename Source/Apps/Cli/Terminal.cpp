#include "Apps/Cli/Terminal.h"

#include "Platform/TemporaryFile.h"

#include <csignal>
#include <iostream>
#include <thread>

#if JUCE_WINDOWS
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace octadrift::cli {
namespace {

constexpr int standardOutput = 1, standardError = 2;

std::atomic<int> caughtSignal = 0;

[[noreturn]] void exitWithSignal(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    std::_Exit(128 + signal);
}

/// Ends the process 100 ms after a signal. Work that reports progress cancels itself before then, but a
/// blocking call, such as a read from a pipe, does not.
void runSignalWatchdog() {
    while (caughtSignal == 0)
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    TemporaryFile::removeAllBeforeExit();
    exitWithSignal(caughtSignal);
}

} // namespace

void enableUtf8Output() {
#if JUCE_WINDOWS
    // The console outlives this process, so its code page is restored at exit.
    static const UINT previousCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(previousCodePage); });
#endif
}

void installSignalHandlers() {
#if JUCE_WINDOWS
    const std::array terminationSignals{SIGINT, SIGTERM, SIGBREAK};
#else
    const std::array terminationSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};
    // Exceeding the file size limit then fails the write, as a full disk does, instead of ending the process.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    // A signal that is already ignored, as under nohup, stays ignored.
    for (const int signalNumber : terminationSignals)
        if (std::signal(signalNumber, SIG_IGN) != SIG_IGN)
            std::signal(signalNumber, [](int signal) { caughtSignal = signal; });
    std::thread(runSignalWatchdog).detach();
}

void exitIfInterrupted() {
    if (caughtSignal != 0)
        exitWithSignal(caughtSignal);
}

ScopedOutputRedirect::ScopedOutputRedirect() : originalOutput(dup(standardOutput)) {
    std::fflush(stdout);
    dup2(standardError, standardOutput);
}

ScopedOutputRedirect::~ScopedOutputRedirect() {
    std::fflush(stdout);
    dup2(originalOutput, standardOutput);
    close(originalOutput);
}

ProgressLine::~ProgressLine() {
    if (hasPrinted)
        std::cerr << '\r' << std::string(32, ' ') << '\r';
}

ProgressCallback ProgressLine::makeCallback(int fileCount) {
    return [this, fileCount](double fraction) {
        if (caughtSignal != 0)
            throw UserError("interrupted by a signal");
        printProgress(fraction, fileCount);
    };
}

void ProgressLine::printProgress(double fraction, int fileCount) {
    constexpr juce::uint32 displayDelayMs = 500;

    const auto currentPercent = static_cast<int>(fraction * 100.0);
    if (currentPercent == lastPercent)
        return;
    lastPercent = currentPercent;
    if (juce::Time::getMillisecondCounter() - startTimeMs < displayDelayMs || isatty(standardError) == 0)
        return;
    std::cerr << '\r' << lastPercent << '%'
              << (fileCount > 1 ? " of " + std::to_string(fileCount) + " files" : "");
    hasPrinted = true;
}

} // namespace octadrift::cli
