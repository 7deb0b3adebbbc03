#include "Gui/Panels/Pages.h"

namespace octadrift {

bool Pages::showPage(const juce::String& name) {
    const auto match = std::ranges::find_if(pageInfos, [&name](const PageInfo& info) {
        return name.equalsIgnoreCase(toJuce(info.name)) ||
               std::ranges::count(info.aliases, name.toLowerCase().toStdString()) > 0;
    });
    if (match == pageInfos.end())
        return false;
    currentIndex = static_cast<std::size_t>(match - pageInfos.begin());
    for (std::size_t page = 0; page < controls.size(); ++page)
        controls[page].setVisible(page == currentIndex);
    handlePageChange();
    repaint();
    return true;
}

juce::StringArray Pages::getPageNames() const {
    juce::StringArray names;
    for (const PageInfo& page : pageInfos)
        names.add(page.name);
    return names;
}

Pages::Tab::Tab(EditorSession& owner, Pages& parent, const PageInfo& info)
    : SourceHandle(owner, info.name), pages(parent), page(info) {
    setComponentID(getTitle().toLowerCase() + " page");
    activatesOnDragHover = true;
    onPress = [this] {
        pages.showPage(page.name);
        session.refresh();
    };
}

Pages::Pages(EditorSession& session, std::vector<PageInfo> pages, std::optional<Generator> generator)
    : pageInfos(std::move(pages)) {
    for (const PageInfo& page : pageInfos)
        controls.emplace_back(session, *this, page, generator);
    for (std::size_t page = 1; page < controls.size(); ++page)
        controls[page].setVisible(false);
}

} // namespace octadrift
