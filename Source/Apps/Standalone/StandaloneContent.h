#pragma once

#include "Apps/Standalone/StandaloneToolbar.h"
#include "Gui/Editor.h"

namespace octadrift {

/// Lays out the editor above the toolbar, and handles Space and dropped audio files. Either the editor or the
/// window may set the size.
class StandaloneContent final : public juce::Component, public juce::FileDragAndDropTarget {
public:
    explicit StandaloneContent(StandaloneHost& owner);
    ~StandaloneContent() override;

    /// The toolbar has the editor's zoom, unless a window of `width` pixels is too narrow for that.
    [[nodiscard]] int computeToolbarHeight(int width) const;

    void childBoundsChanged(Component* child) override;
    void resized() override;
    bool keyPressed(const juce::KeyPress& key) override;
    bool isInterestedInFileDrag(const juce::StringArray& files) override;
    void filesDropped(const juce::StringArray& files, int x, int y) override;

    const std::unique_ptr<Editor> editor;

private:
    StandaloneHost& host;
    StandaloneToolbar toolbar{host, editor->getSession()};
    bool isLayingOut = false;
};

} // namespace octadrift
