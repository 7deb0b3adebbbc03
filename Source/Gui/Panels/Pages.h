#pragma once

#include "Gui/Controls/SourceHandle.h"
#include "Gui/Panels/PageControls.h"
#include "Gui/Panels/PageLayout.h"

#include <deque>

namespace octadrift {

/// Pages of controls, of which one is visible at a time. A subclass creates the tabs and does the layout.
class Pages : public juce::Component {
public:
    /// Shows the page called `name`, ignoring case. Returns false if there is no such page.
    bool showPage(const juce::String& name);

    [[nodiscard]] juce::StringArray getPageNames() const;

    [[nodiscard]] const PageInfo& getCurrentPage() const { return pageInfos[currentIndex]; }

    /// The base class of tabs, which show their page when pressed.
    class Tab : public SourceHandle {
    public:
        Tab(EditorSession& owner, Pages& parent, const PageInfo& info);

    protected:
        [[nodiscard]] bool isCurrentPage() const { return &pages.getCurrentPage() == &page; }
        [[nodiscard]] juce::String getValueText() const override {
            return isCurrentPage() ? "Shown" : "Hidden";
        }
        [[nodiscard]] std::optional<bool> isSelectedTab() const override { return isCurrentPage(); }

        Pages& pages;
        const PageInfo& page;
    };

protected:
    Pages(EditorSession& session, std::vector<PageInfo> pages, std::optional<Generator> generator);

    [[nodiscard]] const PageControls& getCurrentControls() const { return controls[currentIndex]; }
    virtual void handlePageChange() {}

    const std::vector<PageInfo> pageInfos;
    std::deque<PageControls> controls;
    juce::OwnedArray<Tab> tabs;

private:
    std::size_t currentIndex = 0;
};

} // namespace octadrift
