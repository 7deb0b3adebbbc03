#pragma once

#include "Model/Document.h"
#include "Model/Param.h"
#include "Support/Programs.h"

#include <map>

namespace octadrift::test {

/// Runs Ardour headless in a temporary home directory, with the built plug-ins installed in `formats`. The
/// only session is in the subdirectory `song`.
class Ardour {
public:
    /// The variables for a command that runs in `homeDirectory`. With the system's LV2 path, each start of
    /// Ardour would spend 5 s on reading every installed plug-in.
    static constexpr const char* environment = "HOME=$PWD LV2_PATH=$PWD/.lv2 ";

    explicit Ardour(const juce::StringArray& formats);

    [[nodiscard]] int getMajorVersion() const;
    /// Runs `command` in `homeDirectory`, with `environment`, and returns its output. A failure fails the
    /// test.
    std::string runCommand(const juce::String& command) const;
    /// Runs the Lua script `name` in Tests/Hosts, and returns its output.
    std::string runScript(const juce::String& name, const juce::String& arguments) const;
    /// Writes 4 s of pink noise to `left.wav`, and copies the file into the session.
    void addNoiseFile() const;
    /// Opens the saved session in a new Ardour process, and exports it.
    [[nodiscard]] DecodedAudio bounce() const;
    /// Opens the session, and has Ardour save it again, a second or more after `whileOpen` returns.
    void reopenAndSave(const std::function<void()>& whileOpen = {}) const;
    /// `plugin` is a Processor element of the session, which the caller must then write.
    void replacePluginState(juce::XmlElement& plugin, const Document& document) const;

    /// Returns the text of each plug-in's state in the saved session, by track name.
    [[nodiscard]] std::map<std::string, std::string> readPluginStates() const;

    const TempDirectory homeDirectory;

private:
    [[nodiscard]] juce::File getLv2StateFile(const juce::XmlElement& plugin) const;
};

/// An Ardour session with one plug-in under test on a track, and a 4 s audio or MIDI region as its input.
class ArdourTrack {
public:
    struct Setup {
        /// The region's position. At 0, a plug-in that ignored the play head would pass.
        double startSeconds = 8.0;
        bool hasWobble = false;
        juce::String precedingPlugin{}; ///< A plug-in before the one under test.
        /// Empty, or one of:
        /// - "tempo": 120 BPM changes to 97 at bar 5.
        /// - "signature": 4/4 changes to 7/8 at bar 5.
        /// - "sidechain": the region is one kick per second, on a track that feeds only the sidechain.
        /// - "melody": the effect sends notes to Ardour's own synthesiser, which replaces the instrument.
        juce::String scenario{};
    };

    ArdourTrack(Product pluginProduct, const juce::String& pluginFormat, const Setup& setup);

    /// Automates Output to drop by 12 dB, 2 s into the region. Edits the session XML, because Lua cannot
    /// create this automation.
    void automateLevel();

    /// Bounces the region's 4 s, and returns the left channel followed by the right.
    Samples bounce() { return bounceFrom(startSeconds); }
    /// As `bounce`, but the export starts at `seconds`, and the samples before the region are discarded.
    Samples bounceFrom(double seconds);

    /// Replaces the plug-in's state, and has Ardour open and save the session, so that the saved state is its
    /// own.
    void saveWithDocument(const Document& document);
    /// Has Ardour open and save the session, and returns the plug-in's state.
    Document reopenAndSave();

    /// Returns the residual of `bounced` against the equivalent command-line render, in dB. That uses the
    /// document of `saveWithDocument`, if there is one.
    [[nodiscard]] double measureNullDepthDb(const Samples& bounced) const;

private:
    void enableWobble();
    void addSourceRegion();

    [[nodiscard]] juce::XmlElement& getPluginElement() const;

    Product product;
    juce::String format;
    double startSeconds;
    bool hasWobble;
    Ardour ardour;
    std::unique_ptr<juce::XmlElement> song;
};

/// A port that is connected to hardware has a resampler with 16 samples of latency. Ardour adds that latency
/// from other threads, so an export that starts during the update is offset by 16 samples.
void disconnectHardwarePorts(juce::XmlElement& song);
/// Adds the range that a bounce exports.
void addSessionRange(juce::XmlElement& song, double endSeconds);
/// Parses a value of `Ardour::readPluginStates`.
Document parseSavedState(const std::string& state, Product product);

/// Returns the RMS of `actual - expected`, in dB relative to the RMS of `expected`.
double computeResidualDb(const Samples& actual, const Samples& expected);

} // namespace octadrift::test
