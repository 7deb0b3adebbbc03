#pragma once

#include "Apps/PluginProcessor.h"
#include "Gui/Editor.h"
#include "Gui/EditorContent.h"
#include "Linux/VirtualDisplay.h"
#include "Platform/AtomicFile.h"
#include "Presets/PresetLibrary.h"
#include "Support/Catch.h"
#include "Support/Components.h"
#include "Support/Wait.h"

#include <csignal>

namespace octadrift::test {

/// Runs the standalone instrument on a virtual display, sends input to its window, and reads its autosaved
/// state.
class StandaloneWindow {
public:
    StandaloneWindow() {
        // A pad preset with lane 4 and all route slots from the fifth unused.
        Document pad = findFactoryPreset("Slow Tide").value_or(Document());
        for (int slot = 4; slot < routeCount; ++slot)
            pad.patch.disconnectRoute(slot);
        // A pin gives the lane a tab. Its corridor is fully open, so the curve is unchanged.
        pad.patch.pins.addPin(3, {0.0, -1.0F, 1.0F, 0.0F});
        pad.workspace.selectedSourceKey = "osc1";
        referenceProcessor.loadDocument(pad);

        getStateFile().create();
        referenceEditor.getSession().selection.selectGenerator(Generator::osc1);
        writeFile(getStateFile(), writeDocument(pad));
        launch();
    }

    ~StandaloneWindow() {
        app.reset();
        getUserDirectory().deleteRecursively();
    }
    StandaloneWindow(const StandaloneWindow&) = delete;
    StandaloneWindow& operator=(const StandaloneWindow&) = delete;

    /// Starts or restarts the app. On return the new process has written the state file, so `readState()`
    /// returns the state that it restored, which is `state` if that is given.
    void launch(const std::optional<Document>& state = {}) {
        app.reset();
        if (state)
            writeFile(getStateFile(), writeDocument(*state));

        const juce::Time staleTime(2000, 0, 1, 0, 0);
        REQUIRE(getStateFile().setLastModificationTime(staleTime));
        app.emplace(directory,
                    display.getEnvironment() + quoteShellPath(getArtefactFile("Octadrift", "Standalone")),
                    SIGTERM);
        REQUIRE(waitUntil([&] { return getStateFile().getLastModificationTime() > staleTime; }));
        const std::string windowId = display.waitForWindow("^Octadrift$");
        display.attachToJuceWindow(windowId);
        sendInput("windowfocus --sync " + windowId);
    }

    /// Returns the xdotool command that moves the pointer to `fraction` of the bounds of the component
    /// `name`. The position comes from `referenceEditor`, which must show the same generator and page as the
    /// app.
    std::string formatMoveTo(const juce::String& name, juce::Point<float> fraction = {0.5F, 0.5F}) {
        referenceEditor.getSession().refresh();
        const juce::Component& component = findComponent(referenceEditor, name);
        const juce::Point<int> position = referenceEditor.getLocalPoint(
            &component, component.getLocalBounds().getRelativePoint(fraction.x, fraction.y));
        return display.formatMouseMove(position);
    }

    /// As `formatMoveTo`, for a point in the lane view. The timeline must start at bar 1.
    std::string formatMoveToLane(double beat, float laneValue) {
        referenceEditor.getSession().refresh();
        auto& view = findComponent<LaneView>(referenceEditor, "lane view");
        const juce::Point<float> position =
            view.toPlotPoint(beat, laneValue) + view.getPlotArea().getPosition().toFloat();
        return formatMoveTo("lane view", position / juce::Point(view.getWidth(), view.getHeight()).toFloat());
    }

    void selectGenerator(Generator generator, const juce::String& tab) {
        click(tab);
        referenceEditor.getSession().selection.selectGenerator(generator);
    }
    void click(const juce::String& name) { sendInput(formatMoveTo(name) + " click 1"); }
    /// Presses the left button at `from` and moves to `to`, without releasing it. Both are xdotool move
    /// commands.
    void beginDrag(const std::string& from, const std::string& to) {
        sendInput(from + " mousedown 1");
        sendInput("mousemove_relative 4 12");
        sendInput("mousemove_relative 0 8");
        sendInput(to);
    }
    void drag(const std::string& from, const std::string& to) {
        beginDrag(from, to);
        sendInput("mouseup 1");
    }
    void sendInput(const std::string& commands) { display.sendInput(commands); }
    /// Returns a hash of the current pixels of the component `name`.
    std::size_t hashPixels(const juce::String& name) {
        const juce::Component& component = findComponent(referenceEditor, name);
        return display.hashPixels(
            referenceEditor.getLocalArea(&component, component.getLocalBounds()).reduced(8));
    }
    /// As hashPixels, once all earlier input is handled and painted.
    std::size_t hashIdlePixels(const juce::String& name) {
        display.waitUntilIdle();
        return hashPixels(name);
    }
    bool waitForPixelChange(const juce::String& name, std::size_t previousHash) {
        return waitUntil([&] { return hashPixels(name) != previousHash; });
    }

    static juce::File getStateFile() {
        return getUserDirectory().getChildFile("Standalone/instrument.octadrift");
    }
    static Document readState() { return parseDocument(getStateFile().loadFileAsString().toStdString()); }
    /// Right-clicks at the target of `moveCommand`, and selects a menu item. `itemNumber` counts selectable
    /// items from 1.
    void selectContextMenuItem(const std::string& moveCommand, int itemNumber) {
        sendInput(moveCommand + " click 3");
        sendInput("key --repeat " + std::to_string(itemNumber) + " Down key Return");
    }
    void setClipboardText(const std::string& text) {
        const juce::File file = directory / "clipboard";
        file.replaceWithText(toJuce(text), false, false, nullptr);
        display.runCommand("xclip -selection clipboard " + quoteShellPath(file) + " > /dev/null 2>&1");
        // xclip acquires the selection asynchronously, in a child process.
        REQUIRE(waitUntil([&] {
            return runShell(directory, display.getEnvironment() + "xclip -o -selection clipboard").output ==
                   text;
        }));
    }

    /// An in-process copy of the app's initial state and editor, which supplies component positions.
    PluginProcessor referenceProcessor{Product::instrument};
    Editor referenceEditor{referenceProcessor};

private:
    TempDirectory directory;
    VirtualDisplay display;
    std::optional<BackgroundProcess> app;
};

/// Waits until parameter `id` equals `value` in the app's saved state. Returns false on a timeout.
inline bool waitForSavedValue(Param id, float value) {
    return waitUntil([=] { return StandaloneWindow::readState().patch.values[id] == value; });
}

} // namespace octadrift::test
