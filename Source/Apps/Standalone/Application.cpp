#include "Apps/Standalone/Application.h"

#include "Apps/Standalone/StandaloneContent.h"

#include "Gui/Theme.h"
#include "Model/ErrorMessages.h"

#include <iostream>

namespace octadrift {
namespace {

class MainWindow final : public juce::DocumentWindow {
public:
    explicit MainWindow(StandaloneHost& host)
        : DocumentWindow(host.plugin.getName(), colours::window, minimiseButton | closeButton, false),
          content(host) {
        setUsingNativeTitleBar(true);
        setWantsKeyboardFocus(false); // The editor needs the focus, because its keys play notes.
        setContentNonOwned(&content, true);
        setResizable(true, false);
        // Added after all style changes, because each one would otherwise recreate the native window.
        addToDesktop();
        const juce::ComponentBoundsConstrainer& editorLimits = *content.editor->getConstrainer();
        // The limits include the window decorations, so the editor's own maximum would be too small.
        setResizeLimits(editorLimits.getMinimumWidth(), editorLimits.getMinimumHeight(),
                        2 * editorLimits.getMaximumWidth(), 2 * editorLimits.getMaximumHeight());
        if (const auto* display = juce::Desktop::getInstance().getDisplays().getPrimaryDisplay()) {
            // Shrinks the window to fit a small display, such as a laptop's.
            constexpr int decorationHeight = 40;
            const juce::Rectangle<int> displayBounds = compat::getUserBounds(*display);
            const int width = std::min(content.editor->getWidth(), displayBounds.getWidth());
            const int maxHeight =
                displayBounds.getHeight() - decorationHeight - content.computeToolbarHeight(width);
            content.editor->setBoundsConstrained({width, std::min(content.editor->getHeight(), maxHeight)});
        }
        centreWithSize(getWidth(), getHeight());
        setVisible(true);
    }
    ~MainWindow() override { clearContentComponent(); }

    void closeButtonPressed() override {
        EditorSession& session = content.editor->getSession();
        if (session.jobs.getExportProgress())
            session.notifications.postError(
                "An export is running. Wait for it, or cancel it, and then close.");
        else
            juce::JUCEApplicationBase::quit();
    }

private:
    StandaloneContent content;
};

class Application final : public juce::JUCEApplication {
public:
    Application(Product productType, const char* versionText) : product(productType), version(versionText) {}

    const juce::String getApplicationName() override { return toJuce(getDisplayName(product)); }
    const juce::String getApplicationVersion() override { return version; }

    void initialise(const juce::String& /*commandLine*/) override try {
        if (juce::Desktop::getInstance().getDisplays().getPrimaryDisplay() == nullptr) {
            std::cerr << getApplicationName()
                      << " needs a display. The octadrift command works without one.\n";
            setApplicationReturnValue(1);
            return quit();
        }
        // This process has no host windows, so the theme can be the default, which styles JUCE's device
        // dialog.
        Theme& sharedTheme = *theme.emplace();
        sharedTheme.setDefaultSansSerifTypeface(sharedTheme.regular);
        juce::LookAndFeel::setDefaultLookAndFeel(&sharedTheme);
        juce::AudioProcessor::setTypeOfNextNewPlugin(juce::AudioProcessor::wrapperType_Standalone);
        host = std::make_unique<StandaloneHost>(product);
        juce::AudioProcessor::setTypeOfNextNewPlugin(juce::AudioProcessor::wrapperType_Undefined);
        window = std::make_unique<MainWindow>(*host);
    } catch (...) {
        const juce::String message =
            getApplicationName() + " cannot start: " + toJuce(describeCurrentException());
        std::cerr << message << '\n';
        setApplicationReturnValue(1);
        juce::AlertWindow::showMessageBoxAsync(juce::MessageBoxIconType::WarningIcon, getApplicationName(),
                                               message, {}, nullptr,
                                               juce::ModalCallbackFunction::create([](int) { quit(); }));
    }

    void shutdown() override {
        window.reset();
        host.reset();
        juce::LookAndFeel::setDefaultLookAndFeel(nullptr);
        theme.reset();
    }

private:
    Product product;
    juce::String version;
    std::optional<juce::SharedResourcePointer<Theme>> theme;
    std::unique_ptr<StandaloneHost> host;
    std::unique_ptr<MainWindow> window;
};

} // namespace

juce::JUCEApplicationBase* createApplication(Product product, const char* version) {
    return new Application(product, version);
}

} // namespace octadrift
