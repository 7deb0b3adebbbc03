#pragma once

#include "Platform/JuceVersions.h"
#include "Support/Analysis.h"

// Helpers for tests that use files and run the built programs.
namespace octadrift::test {

/// A new, empty directory. The destructor deletes it, unless OCTADRIFT_KEEP_SCRATCH is set.
class TempDirectory {
public:
    TempDirectory();
    ~TempDirectory();
    TempDirectory(const TempDirectory&) = delete;
    TempDirectory& operator=(const TempDirectory&) = delete;

    [[nodiscard]] juce::File operator/(const std::string& name) const {
        return path.getChildFile(toJuce(name));
    }
    /// Returns the sorted names of the files and subdirectories, including hidden ones.
    [[nodiscard]] std::vector<std::string> listFileNames() const;

    const juce::File path;
};

/// Sets an environment variable of this process, which its children inherit.
void setEnvironmentVariable(const char* name, const juce::String& value);

/// Redirects the home directory, to isolate the tests from the user's presets and settings. Also puts the
/// probe on VST3_PATH.
struct TempHomeDirectory : TempDirectory {
    TempHomeDirectory();
};

#if JUCE_LINUX && !defined(OCTADRIFT_SANITIZED)
inline constexpr const char* memoryLimitPrefix = "ulimit -v 400000; ";
#else
// Wine and the sanitizers reserve far more address space than they use.
inline constexpr const char* memoryLimitPrefix = "";
#endif

struct ShellResult {
    int exitCode;
    std::string output; ///< Standard output and standard error.
};

/// Returns the path of `file`, quoted for `sh`.
std::string quoteShellPath(const juce::File& file);

/// A command that encodes `input` in the format of `output`'s extension. Both are quoted for `sh`. Ogg goes
/// through SoX, because Homebrew's FFmpeg has no libvorbis and would write Ogg FLAC.
inline std::string getEncodeCommand(const std::string& input, const std::string& output) {
    return "case " + output + " in *.ogg) sox -V1 " + input + " " + output + ";; *) ffmpeg -v 0 -i " + input +
           " " + output + ";; esac";
}

/// Runs `command` with `sh` in `workingDirectory`, with the built `octadrift` on the PATH.
ShellResult runShell(const TempDirectory& workingDirectory, const std::string& command);
/// As `runShell`, but a non-zero exit code fails the test. Returns the output.
std::string runShellChecked(const TempDirectory& workingDirectory, const std::string& command);

/// Resolves `path` relative to the build directory.
juce::File getBuildFile(const juce::String& path);
/// Returns the built plug-in or application for `product` and `format`, such as ("Octadrift FX", "VST3").
juce::File getArtefactFile(const juce::String& product, const juce::String& format);

struct DecodedAudio {
    std::vector<Samples> channels;
    double sampleRate;
    int bitDepth;
};
DecodedAudio readAudio(const juce::File& file);

} // namespace octadrift::test
