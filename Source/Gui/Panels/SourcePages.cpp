#include "Gui/Panels/SourcePages.h"

namespace octadrift {

SourcePages::SourcePages(EditorSession& session, Generator generator)
    : Pages(session, getGeneratorPages(generator), generator) {
    for (const PageInfo& page : pageInfos)
        addChildComponent(tabs.add(new TextTab(session, *this, page, colours::getColour(generator))));
    for (Tab* tab : tabs)
        tab->setVisible(pageInfos.size() > 1);
    if (generator == Generator::osc1 || generator == Generator::osc2) {
        waveButton = std::make_unique<WaveButton>(session, generator);
        addAndMakeVisible(*waveButton);
    }
    if (isLane(generator))
        for (const Page page : {Page::link, Page::send})
            addChildComponent(actionButtons.add(new LaneActionButton(session, toLaneIndex(generator), page)));
}

void SourcePages::handlePageChange() {
    for (LaneActionButton* button : actionButtons)
        button->setVisible(button->page == getCurrentPage().page);
}

void SourcePages::resized() {
    juce::Rectangle<int> area = getLocalBounds();
    const juce::Rectangle<int> fieldArea = area.removeFromRight(PageControls::fieldWidth);
    area.removeFromRight(6);
    juce::Rectangle<int> bar = area.removeFromTop(28).withTrimmedTop(4).reduced(4, 0);
    for (Tab* tab : tabs)
        tab->setBounds(bar.removeFromLeft(measureTextWidth(tab->getTitle(), 12.5F, FontWeight::bold) + 26)
                           .withTrimmedRight(2));
    for (LaneActionButton* button : actionButtons)
        button->setBounds(bar.withTrimmedLeft(16).removeFromLeft(240));
    if (waveButton != nullptr)
        waveButton->setBounds(bar.removeFromRight(150));
    for (const PageControls& page : controls) {
        page.layOutKnobs(area.withTrimmedBottom(6));
        page.layOutFields(fieldArea);
    }
}

void SourcePages::TextTab::paint(juce::Graphics& g) {
    drawControlBackground(g, *this, isCurrentPage() ? colour : colours::controlBackground);
    drawTextLine(g, getTitle(), getLocalBounds(), 12.5F, isCurrentPage() ? colours::window : colours::text,
                 juce::Justification::centred, getBoldIf(isCurrentPage()));
    drawFocusOutline(g, *this);
}

} // namespace octadrift
