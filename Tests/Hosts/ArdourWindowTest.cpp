#include "Apps/PluginProcessor.h"
#include "Gui/Editor.h"
#include "Hosts/Ardour.h"
#include "Linux/VirtualDisplay.h"
#include "Support/Catch.h"
#include "Support/Components.h"
#include "Support/Wait.h"

#include <csignal>

namespace octadrift::test {
namespace {

/// Marks the dummy audio engine as previously used, so that Ardour starts without its setup dialog.
constexpr const char* ardourEngineSettingsXml = R"xml(<Ardour>
  <Config>
    <Option name="try-autostart-engine" value="1"/>
    <Option name="hide-dummy-backend" value="0"/>
    <Option name="discover-plugins-on-start" value="0"/>
  </Config>
  <Extra><AudioMIDISetup><EngineStates>
    <State backend="None (Dummy)" driver="Normal Speed" device="Silence" input-device="" output-device=""
           sample-rate="48000" buffer-size="1024" n-periods="0" input-latency="0" output-latency="0"
           input-channels="0" output-channels="0" lm-input="" lm-output="" active="1" use-buffered-io="0"
           midi-option="1 in, 1 out, Silence" lru="1"><MIDIDevices/></State>
  </EngineStates></AudioMIDISetup></Extra>
</Ardour>)xml";

/// Runs Ardour's GUI on a virtual display, with the effect's editor open.
class ArdourWindow {
public:
    explicit ArdourWindow(const juce::String& format) : ardour(juce::StringArray(format)) {
        makeSession(format);
        const std::string version = std::to_string(ardour.getMajorVersion());
        const juce::File configDirectory = ardour.homeDirectory / (".config/ardour" + version);
        configDirectory.getChildFile(".a" + version).create();
        configDirectory.getChildFile("instant.xml")
            .replaceWithText("<instant><no-memory-warning/></instant>");
        configDirectory.getChildFile("config").replaceWithText(ardourEngineSettingsXml);

        process.emplace(ardour.homeDirectory,
                        Ardour::environment + display.getEnvironment() +
                            "ardour --no-splash --no-announcements \"$PWD/song\"",
                        SIGKILL);
        display.waitForWindow("song - Ardour$");
        const std::string windowId = display.waitForWindow("^Track: Octadrift");
        // With no window manager, Ardour's main window may cover the editor.
        display.runCommand("xdotool windowraise " + windowId);
        display.attachToJuceWindow(windowId);
    }

    void click(const juce::String& name) {
        referenceEditor.getSession().refresh();
        const juce::Component& component = findComponent(referenceEditor, name);
        const juce::Point<int> centre =
            referenceEditor.getLocalPoint(&component, component.getLocalBounds().getCentre());
        display.sendInput(display.formatMouseMove(centre));
        display.sendInput("click 1");
    }
    void pressKeys(const std::string& keys) { display.sendInput("key --delay 100 " + keys); }

    /// Saves the session with Ctrl+S, and returns the saved play head position. Fails unless that key reaches
    /// Ardour.
    int readPlayHeadSamples() {
        const juce::File file = ardour.homeDirectory / "song/instant.xml";
        file.deleteFile();
        pressKeys("ctrl+s");
        REQUIRE(waitUntil([&] { return file.exists(); }));
        // One save rewrites the file several times, on the thread that also runs the editor.
        display.waitUntilIdle();
        std::unique_ptr<juce::XmlElement> saved;
        REQUIRE(waitUntil([&] {
            saved = juce::parseXML(file);
            return saved != nullptr && saved->getChildByName("Editor") != nullptr;
        }));
        return saved->getChildByName("Editor")->getIntAttribute("playhead");
    }

    /// Returns true if the plug-in's state in the saved session contains `text`.
    [[nodiscard]] bool hasSavedText(std::string_view text) const {
        return std::ranges::any_of(ardour.readPluginStates(),
                                   [&](const auto& entry) { return entry.second.contains(text); });
    }

private:
    void makeSession(const juce::String& format) {
        INFO(ardour.runCommand("/usr/bin/ardour*-lua '" OCTADRIFT_SOURCE_DIR
                               "/Tests/Hosts/session.lua' \"$PWD/song\" "
                               "'Octadrift FX' " +
                               format + " '' 0 '' || true"));
        const juce::File file = ardour.homeDirectory / "song/song.ardour";
        const std::unique_ptr<juce::XmlElement> song = juce::parseXML(file);
        REQUIRE(song != nullptr);
        const juce::XmlElement* track = song->getChildByName("Routes")->getChildByAttribute("name", "Track");
        const juce::XmlElement* plugin = track->getChildByAttribute("name", "Octadrift FX");
        REQUIRE(plugin != nullptr);
        song->addChildElement(juce::parseXML("<Extra><UI><Window name='P-" + track->getStringAttribute("id") +
                                             "-" + plugin->getStringAttribute("id") +
                                             "' visible='1' x-off='0' y-off='0' custom-ui='1'/></UI></Extra>")
                                  .release());
        song->writeTo(file);
    }

    Ardour ardour;
    VirtualDisplay display;
    std::optional<BackgroundProcess> process;
    PluginProcessor referenceProcessor{Product::fx};
    Editor referenceEditor{referenceProcessor}; ///< Supplies component positions.
};

void checkKeysInArdour(const char* format) {
    ArdourWindow ardour(format);
    ardour.click("lane1_octaves");
    ardour.pressKeys("space");
    REQUIRE(waitUntil([&] { return ardour.readPlayHeadSamples() > 48000; }));
    ardour.pressKeys("space");
    int stopPosition = 0;
    REQUIRE(waitUntil([&] {
        stopPosition = ardour.readPlayHeadSamples();
        return ardour.readPlayHeadSamples() == stopPosition && ardour.readPlayHeadSamples() == stopPosition;
    }));

    // Neither the editor nor Ardour handles Shift+Q. If they forwarded it in a loop, it would reach the
    // field.
    ardour.pressKeys("shift+q");
    ardour.click("lane1_seed");
    ardour.pressKeys("4 space BackSpace 2 Return");
    // Each call of readPlayHeadSamples saves the session again.
    CHECK(waitUntil([&] {
        REQUIRE(ardour.readPlayHeadSamples() == stopPosition);
        return ardour.hasSavedText(R"("lane1_seed": 42,)");
    }));
    CHECK(ardour.readPlayHeadSamples() == stopPosition);
}

} // namespace

TEST_CASE("Space in the VST3 editor toggles Ardour's transport, unless a text field has focus", "[slow]") {
    checkKeysInArdour("VST3");
}

TEST_CASE("Space in the LV2 editor toggles Ardour's transport, unless a text field has focus", "[slow]") {
    checkKeysInArdour("LV2");
}

} // namespace octadrift::test
