#pragma once

#include "Gui/Controls/Widgets.h"
#include "Gui/Panels/PageLayout.h"

namespace octadrift {

/// Creates and owns the knobs and fields of one page, in the order that the parameter rows specify.
class PageControls {
public:
    /// If `generator` is given, only its parameters get controls.
    PageControls(EditorSession& session, juce::Component& parent, const PageInfo& page,
                 std::optional<Generator> generator = {});

    void setVisible(bool shouldBeVisible);
    /// The knobs form a row, and the fields a column, each centred in `area`.
    void layOutKnobs(juce::Rectangle<int> area) const;
    void layOutFields(juce::Rectangle<int> area) const;

    static constexpr int fieldWidth = 132;

    juce::Array<juce::Component*> knobs, fields;

private:
    juce::OwnedArray<Control> ownedControls;
};

} // namespace octadrift
