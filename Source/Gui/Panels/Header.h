#pragma once

#include "Gui/Controls/SegmentedControl.h"
#include "Gui/Controls/TuningButton.h"
#include "Gui/Controls/Widgets.h"
#include "Gui/Panels/ExportDialog.h"
#include "Gui/Panels/PageLayout.h"
#include "Gui/Panels/PresetBrowser.h"
#include "Gui/Panels/SaveDialog.h"
#include "Gui/Views/Meter.h"

namespace octadrift {

/// The top bar: product name, undo and redo, A/B versions, presets, Vary, Export, tuning, zoom, tempo,
/// output, Panic and the meter.
class Header final : public View {
public:
    Header(EditorSession& owner, PresetBrowser& presetBrowser, SaveDialog& saveDialog,
           ExportDialog& exportDialog, std::function<void(float)> onScale);

    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;

    PushButton panicButton{"Panic", "Stop all notes and effect tails, and release the pedals."};

private:
    using Icon = IconButton::Icon;

    void showVersionMenu();
    void showVaryMenu();
    void showZoomMenu();

    PresetBrowser& browser;
    std::function<void(float)> setScale;

    PushButton undoButton{"Undo", "Undo the last edit.", [this] { session.undo(); }};
    PushButton redoButton{"Redo", "Redo it.", [this] { session.redo(); }};
    SegmentedControl versionSelector{"Version", {"A", "B"}};
    IconButton versionMenuButton{Icon::down, "Copy between A and B", [this] { showVersionMenu(); }};
    IconButton previousButton{Icon::previous, "Previous preset", [this] { browser.loadAdjacentPreset(-1); }};
    PushButton presetButton{"Presets", "Browse the presets. An asterisk marks unsaved changes."};
    IconButton favouriteButton{Icon::star, "Favourite",
                               [this] { browser.toggleFavourite(toJuce(session.getDocument().info.name)); }};
    IconButton nextButton{Icon::next, "Next preset", [this] { browser.loadAdjacentPreset(1); }};
    PushButton saveButton{"Save", "Save this sound as a preset of your own."};
    PushButton varyButton{"Vary", "Make a related sound, in the same key and as loud.",
                          [this] { session.jobs.startVariation(); }};
    IconButton varyMenuButton{Icon::down, "Vary's amount and locks", [this] { showVaryMenu(); }};
    PushButton exportButton{"Export", "Render this sound to files. While an export runs, this cancels it."};
    TuningButton tuningButton{session};
    PushButton zoomButton{
        "Zoom", "Makes everything larger or smaller. Drag the window's corner for a larger timeline.",
        [this] { showZoomMenu(); }};
    ValueBox tempoBox{session, Param::tempo};
    ValueBox outputBox{session, getHeaderParam(session.getPatch().product), "Out"};
    Meter meter{session};
};

} // namespace octadrift
