#include "Apps/Standalone/StandaloneContent.h"

#include "Gui/EditorBounds.h"

namespace octadrift {

namespace {

constexpr int standaloneToolbarHeight = 36;

} // namespace

StandaloneContent::StandaloneContent(StandaloneHost& owner)
    : editor(dynamic_cast<Editor*>(compat::createActiveEditor(owner.plugin))), host(owner) {
    addAndMakeVisible(*editor);
    addAndMakeVisible(toolbar);
    childBoundsChanged(editor.get());
}

StandaloneContent::~StandaloneContent() {
    editor->processor.editorBeingDeleted(editor.get());
}

int StandaloneContent::computeToolbarHeight(int width) const {
    const float minWidth = getMinEditorBounds(host.plugin.getProduct()).toFloat().getWidth();
    const float scale = std::min(editor->getZoom(), static_cast<float>(width) / minWidth);
    return std::max(juce::roundToInt(scale * standaloneToolbarHeight), 1);
}

void StandaloneContent::childBoundsChanged(Component* child) {
    if (child == editor.get() && !isLayingOut)
        setSize(editor->getWidth(), editor->getHeight() + computeToolbarHeight(editor->getWidth()));
}

void StandaloneContent::resized() {
    const juce::ScopedValueSetter layoutGuard(isLayingOut, true);
    const int toolbarHeight = computeToolbarHeight(getWidth());
    editor->setSize(getWidth(), getHeight() - toolbarHeight);
    const float scale = static_cast<float>(toolbarHeight) / standaloneToolbarHeight;
    toolbar.setSize(static_cast<int>(std::ceil(static_cast<float>(getWidth()) / scale)),
                    standaloneToolbarHeight);
    toolbar.setTransform(
        juce::AffineTransform::scale(scale).translated(0.0F, static_cast<float>(editor->getHeight())));
}

bool StandaloneContent::keyPressed(const juce::KeyPress& key) {
    if (key != juce::KeyPress::spaceKey)
        return false;
    toolbar.setPlaying(!host.plugin.transport.isPlaying());
    return true;
}

bool StandaloneContent::isInterestedInFileDrag(const juce::StringArray& files) {
    // The decoder recognises a file by its content, and reports any other.
    return files.size() == 1 && getInfo(host.plugin.getProduct()).hasAudioInput;
}

void StandaloneContent::filesDropped(const juce::StringArray& files, int /*x*/, int /*y*/) {
    toolbar.loadClip(juce::File(files[0]));
}

} // namespace octadrift
