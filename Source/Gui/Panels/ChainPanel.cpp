#include "Gui/Panels/ChainPanel.h"

#include "Gui/Panels/SlotPage.h"
#include "Gui/Views/DriveView.h"
#include "Gui/Views/EnvelopeView.h"
#include "Gui/Views/PartialsView.h"
#include "Gui/Views/SpectralMapView.h"
#include "Gui/Views/SpectrumView.h"
#include "Gui/Views/TailView.h"

namespace octadrift {

namespace {

std::unique_ptr<View> createStageView(EditorSession& session, const PageInfo& info) {
    switch (info.view) {
    case StageView::none: return nullptr;
    case StageView::spectrum: return std::make_unique<SpectrumView>(session, std::nullopt);
    case StageView::frequencyResponse: return std::make_unique<SpectrumView>(session, info.page);
    case StageView::envelope:
        return std::make_unique<EnvelopeView>(session,
                                              info.page == Page::amp ? Param::ampAttack : Param::envAttack);
    case StageView::transferCurve: return std::make_unique<DriveView>(session);
    case StageView::impulseResponse: return std::make_unique<TailView>(session, info.page);
    case StageView::partials: return std::make_unique<PartialsView>(session);
    case StageView::spectralMap: return std::make_unique<SpectralMapView>(session);
    case StageView::hostedPlugin: return std::make_unique<SlotPage>(session);
    }
    std::unreachable();
}

} // namespace

ChainPanel::ChainPanel(EditorSession& owner)
    : Pages(owner, getChainPages(owner.getPatch().product), {}), session(owner) {
    showPage("Filter");
    std::vector<StageTab*> stageTabs;
    for (const PageInfo& page : pageInfos) {
        stageTabs.push_back(new StageTab(session, *this, page));
        tabs.add(stageTabs.back());
    }
    tabRow = std::make_unique<StageTabRow>(session, *this, std::move(stageTabs));
    addAndMakeVisible(*tabRow);
}

void ChainPanel::handlePageChange() {
    stageView = createStageView(session, getCurrentPage());
    layOutPage();
    if (stageView == nullptr)
        return;
    stageView->setMouseClickGrabsKeyboardFocus(false);
    addAndMakeVisible(*stageView);
}

void ChainPanel::layOutPage() {
    if (getCurrentPage().view == StageView::hostedPlugin)
        return stageView->setBounds(pageArea);
    const PageControls& page = getCurrentControls();
    juce::Rectangle<int> area = pageArea;
    if (!page.fields.isEmpty())
        page.layOutFields(
            area.removeFromRight(PageControls::fieldWidth + 10).reduced(2, 0).withTrimmedLeft(6));
    if (stageView != nullptr) {
        constexpr int knobWidth = 76, minViewWidth = 240;
        const int viewWidth = std::clamp(area.getWidth() - knobWidth * page.knobs.size(), minViewWidth,
                                         std::max(11 * pageArea.getWidth() / 20, minViewWidth));
        stageView->setBounds(area.removeFromLeft(viewWidth).reduced(6, 0));
    }
    page.layOutKnobs(area);
}

void ChainPanel::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(10, 8);
    tabRow->setBounds(area.removeFromTop(28));
    pageArea = area.withTrimmedTop(6);
    layOutPage();
}

} // namespace octadrift
