#include "Gui/Editor.h"

#include "Gui/Controls/SectionMenu.h"
#include "Gui/EditorBounds.h"
#include "Gui/EditorContent.h"
#include "Gui/TuningCommands.h"
#include "Gui/View.h"
#include "Platform/HostDetection.h"
#include "Platform/NativeEvents.h"

namespace octadrift {
namespace {

constexpr int editorFrameRateHz = 30;

/// Hosts hide and minimise windows without notification, so a hidden editor polls its visibility.
constexpr int visibilityPollRateHz = 4;

/// Returns the hover route of the innermost view that has one, among `component` and its ancestors.
Route findHoverRoute(const juce::Component* component) {
    for (; component != nullptr; component = component->getParentComponent()) {
        const auto* view = dynamic_cast<const View*>(component);
        if (view != nullptr && view->getHoverRoute() != Route{})
            return view->getHoverRoute();
    }
    return {};
}

} // namespace

Editor::Editor(Processor& owner) : AudioProcessorEditor(owner), patchProcessor(owner), session(owner, root) {
    setLookAndFeel(theme.operator->());
    setOpaque(true);
    setWantsKeyboardFocus(true);
    setTitle(owner.getName());
    addAndMakeVisible(root);
    root.setWantsKeyboardFocus(true);
    root.setTitle(getTitle());
    root.addMouseListener(this, true);

    content = std::make_unique<EditorContent>(session, [this](float newZoom) { setZoom(newZoom); });
    root.addAndMakeVisible(*content, 0);
    root.addAndMakeVisible(messageBubble);
    juce::Desktop::getInstance().addFocusChangeListener(this);

    const Workspace workspace = session.getDocument().workspace;
    const auto defaultBounds = getDefaultEditorBounds(owner.getProduct()).toFloat();
    zoom = workspace.editorScale;
    setSize(juce::roundToInt(zoom * workspace.editorWidth.value_or(defaultBounds.getWidth())),
            juce::roundToInt(zoom * workspace.editorHeight.value_or(defaultBounds.getHeight())));
    setResizable(true, true);
    const juce::Rectangle<int> minBounds = getMinEditorBounds(owner.getProduct()) * Workspace::minEditorScale;
    setResizeLimits(minBounds.getWidth(), minBounds.getHeight(), maxEditorWidth, maxEditorHeight);
    session.refresh();
}

Editor::~Editor() {
    juce::Desktop::getInstance().removeFocusChangeListener(this);
    session.fileDialog.close();
    stopTimer();
    juce::PopupMenu::dismissAllActiveMenus();
    content.reset();
    setLookAndFeel(nullptr);
}

void Editor::setZoom(float newZoom) {
    const Product product = patchProcessor.getProduct();
    const juce::Rectangle<float> bounds = (root.getLocalBounds().toFloat() * newZoom)
                                              .getIntersection(getMaxEditorBounds(*this).toFloat())
                                              .getUnion(getMinEditorBounds(product).toFloat() * newZoom);
    zoom = newZoom;
    setSize(juce::roundToInt(bounds.getWidth()), juce::roundToInt(bounds.getHeight()));
    resized(); // The size may be unchanged.
}

void Editor::paint(juce::Graphics& g) {
    g.excludeClipRegion(root.getBoundsInParent().reduced(2));
    g.fillAll(colours::window);
}

void Editor::resized() {
    const auto size = getLocalBounds().toFloat();
    const auto minBounds = getMinEditorBounds(patchProcessor.getProduct()).toFloat();
    // A window that is too small for the zoom, which a tiling window manager may impose, shrinks the content.
    const float scale = std::max(
        std::min({zoom, size.getWidth() / minBounds.getWidth(), size.getHeight() / minBounds.getHeight()}),
        0.1F);
    root.setTransform(juce::AffineTransform::scale(scale));
    // A host may pass any size, even an empty one, while it attaches the editor. The layout never gets less
    // than its minimum.
    root.setBounds((size / scale).getUnion(minBounds).toNearestInt());
    content->setBounds(root.getLocalBounds());
    if (!getLocalBounds().contains(getMinEditorBounds(patchProcessor.getProduct()) *
                                   Workspace::minEditorScale))
        return;

    const auto toStoredExtent = [this](int pixels, int defaultExtent) -> std::optional<float> {
        if (pixels == juce::roundToInt(zoom * static_cast<float>(defaultExtent)))
            return std::nullopt;
        return std::clamp(static_cast<float>(pixels) / zoom, Workspace::minEditorExtent,
                          Workspace::maxEditorExtent);
    };
    const juce::Rectangle<int> defaultBounds = getDefaultEditorBounds(patchProcessor.getProduct());
    patchProcessor.setEditorLayout(zoom, toStoredExtent(getWidth(), defaultBounds.getWidth()),
                                   toStoredExtent(getHeight(), defaultBounds.getHeight()));
}

void Editor::timerCallback() {
    refreshIfShowing();
    postQueuedNativeEvents();
#if !OCTADRIFT_JUCE_AT_LEAST(8, 0, 0)
    // JUCE 7 paints on the display's vertical blank, which Wine never reports.
    if (isRunningUnderWine())
        for (int index = 0; index < juce::ComponentPeer::getNumPeers(); ++index)
            juce::ComponentPeer::getPeer(index)->performAnyPendingRepaintsNow();
#endif
}

void Editor::refreshIfShowing() {
    if (content == nullptr)
        return;
    const bool isOnScreen = isShowing();
    session.getEditorLink().setEditorVisible(isOnScreen);
    if (const int intervalMs = 1000 / (isOnScreen ? editorFrameRateHz : visibilityPollRateHz);
        intervalMs != getTimerInterval())
        startTimer(intervalMs);
    if (isOnScreen)
        session.refresh();
}

void Editor::anchorMessage(const Component& component, juce::Point<int> position) {
    constexpr int maxControlWidth = 320, maxControlHeight = 130;
    const juce::Rectangle<int> bounds = root.getLocalArea(&component, component.getLocalBounds());
    const bool isControl = bounds.contains(position) && bounds.getWidth() <= maxControlWidth &&
                           bounds.getHeight() <= maxControlHeight;
    messageBubble.setAnchor(isControl ? bounds : juce::Rectangle(40, 40).withCentre(position));
}

void Editor::globalFocusChanged(Component* focusedComponent) {
    // A container gets the focus when a menu or a dialog closes, which is no action of the user.
    const bool isContainer = focusedComponent == content.get() || !root.isParentOf(focusedComponent);
    if (!isContainer && !juce::ModifierKeys::currentModifiers.isAnyMouseButtonDown())
        anchorMessage(*focusedComponent,
                      root.getLocalPoint(focusedComponent, focusedComponent->getLocalBounds().getCentre()));
}

void Editor::mouseDown(const juce::MouseEvent& event) {
    mouseDrag(event);
    session.dispatchMouseDown(*event.originalComponent);
}

void Editor::mouseDrag(const juce::MouseEvent& event) {
    anchorMessage(*event.originalComponent, event.getEventRelativeTo(&root).getPosition());
}

void Editor::mouseEnter(const juce::MouseEvent& event) {
    session.selection.hoveredRoute = findHoverRoute(event.originalComponent);
}

bool Editor::keyPressed(const juce::KeyPress& key) try {
    if (content->isCurrentlyBlockedByAnotherModalComponent())
        return false;
    const juce::juce_wchar character =
        juce::CharacterFunctions::toLowerCase(static_cast<juce::juce_wchar>(key.getKeyCode()));
    if (key.getModifiers().isCommandDown() && (character == 'z' || character == 'y')) {
        if (character == 'y' || key.getModifiers().isShiftDown())
            session.redo();
        else
            session.undo();
        return true;
    }
    if (MidiLearn& midiLearn = session.getMidiLearn();
        key == juce::KeyPress::escapeKey && midiLearn.getLearnTarget() != Param::count) {
        midiLearn.startLearning(Param::count);
        return true;
    }
    if (handleSectionShortcut(session, key) || (key == juce::KeyPress::escapeKey && content->closeDialog()))
        return true;
    if (key == juce::KeyPress::escapeKey && session.slot.getPendingSource()) {
        session.slot.cancelMapping();
        return true;
    }
    // In a DAW, letter keys go to the host unless the on-screen keyboard has the focus.
    const bool isStandalone = processor.wrapperType == juce::AudioProcessor::wrapperType_Standalone;
    return isStandalone && content->getKeyboard() != nullptr && content->getKeyboard()->keyPressed(key);
} catch (...) {
    session.notifications.postCurrentException();
    return true;
}

bool Editor::keyStateChanged(bool isKeyDown) {
    return content->getKeyboard() != nullptr && content->getKeyboard()->keyStateChanged(isKeyDown);
}

bool Editor::isInterestedInFileDrag(const juce::StringArray& files) {
    return (files.size() == 1 && files[0].endsWithIgnoreCase(presetExtension)) ||
           (files.size() <= 2 && std::ranges::all_of(files, [](const juce::String& path) {
                return juce::File(path).hasFileExtension("scl;kbm");
            }));
}

void Editor::filesDropped(const juce::StringArray& files, int x, int y) try {
    anchorMessage(root, root.getLocalPoint(this, juce::Point(x, y)));
    for (const juce::String& path : files) {
        if (path.endsWithIgnoreCase(presetExtension))
            session.documentEditor.loadPreset(readPreset(juce::File(path)));
        else
            loadTuningFile(session, juce::File(path));
    }
} catch (...) {
    session.notifications.postCurrentException();
}

} // namespace octadrift
