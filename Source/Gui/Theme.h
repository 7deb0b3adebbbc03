#pragma once

#include "Gui/Drawing.h"

namespace octadrift {

/// The LookAndFeel for JUCE's own widgets. All windows share one instance through a SharedResourcePointer.
class Theme final : public juce::LookAndFeel_V4 {
public:
    Theme();

    juce::Font getTextButtonFont(juce::TextButton& /*button*/, int /*height*/) override {
        return createUiFont(12.5F);
    }
    juce::Font getPopupMenuFont() override { return createUiFont(13.0F); }
    juce::Font getLabelFont(juce::Label& /*label*/) override { return createUiFont(13.0F); }
    juce::Font getComboBoxFont(juce::ComboBox& /*box*/) override { return createUiFont(13.0F); }

    void drawButtonBackground(juce::Graphics& g, juce::Button& button, const juce::Colour& colour,
                              bool isHovered, bool isDown) override;
    void drawComboBox(juce::Graphics& g, int width, int height, bool isDown, int buttonX, int buttonY,
                      int buttonWidth, int buttonHeight, juce::ComboBox& box) override;
    void drawTickBox(juce::Graphics& g, juce::Component& owner, float x, float y, float width, float height,
                     bool isTicked, bool isEnabled, bool isHovered, bool isDown) override;
    void drawLevelMeter(juce::Graphics& g, int width, int height, float level) override;
    juce::Button* createFileBrowserGoUpButton() override { return new juce::TextButton("Up"); }
    juce::Font getAlertWindowTitleFont() override { return createUiFont(15.0F, FontWeight::bold); }
    juce::Font getAlertWindowMessageFont() override { return createUiFont(13.0F); }
    void drawAlertBox(juce::Graphics& g, juce::AlertWindow& alert, const juce::Rectangle<int>& textArea,
                      juce::TextLayout& text) override;
    void drawFileBrowserRow(juce::Graphics& g, int width, int height, const juce::File& file,
                            const juce::String& name, juce::Image* icon, const juce::String& size,
                            const juce::String& time, bool isDirectory, bool isSelected, int index,
                            juce::DirectoryContentsDisplayComponent& list) override;
    void drawPopupMenuBackground(juce::Graphics& g, int width, int height) override;
    void drawPopupMenuSectionHeader(juce::Graphics& g, const juce::Rectangle<int>& area,
                                    const juce::String& title) override;
    void getIdealPopupMenuItemSize(const juce::String& text, bool isSeparator, int standardHeight, int& width,
                                   int& height) override;
    void drawResizableFrame(juce::Graphics& /*g*/, int /*width*/, int /*height*/,
                            const juce::BorderSize<int>& /*border*/) override {}
    void drawResizableWindowBorder(juce::Graphics& g, int width, int height,
                                   const juce::BorderSize<int>& border,
                                   juce::ResizableWindow& window) override;
    void drawCornerResizer(juce::Graphics& g, int width, int height, bool isHovered,
                           bool isDragging) override;
    void fillTextEditorBackground(juce::Graphics& g, int width, int height,
                                  juce::TextEditor& editor) override;
    void drawTextEditorOutline(juce::Graphics& g, int width, int height, juce::TextEditor& editor) override;
    juce::Rectangle<int> getTooltipBounds(const juce::String& text, juce::Point<int> mousePosition,
                                          juce::Rectangle<int> parent) override;
    void drawTooltip(juce::Graphics& g, const juce::String& text, int width, int height) override;

    const juce::Typeface::Ptr regular, semiBold;
};

} // namespace octadrift
