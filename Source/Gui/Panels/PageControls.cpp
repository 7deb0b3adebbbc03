#include "Gui/Panels/PageControls.h"

#include <set>

namespace octadrift {

PageControls::PageControls(EditorSession& session, juce::Component& parent, const PageInfo& page,
                           std::optional<Generator> generator) {
    std::set<std::tuple<bool, int, Param>> contents;
    for (const ParameterSpec& spec : session.getPatch().getTable().getSpecs())
        if (page.contains(spec.page) && page.view != StageView::hostedPlugin &&
            (!generator || belongsToGenerator(spec.id, *generator)))
            contents.emplace(spec.isField, spec.order, spec.id);
    for (const auto& [isField, order, id] : contents) {
        // A menu that also switches its section has the name of the tab, so it is captioned by what it
        // chooses.
        const ParameterSpec& spec = getParameterSpec(id);
        const juce::String caption = id == getInfo(spec.section).enableParam ? "Type" : toJuce(spec.label);
        Control* control = ownedControls.add(
            isField ? static_cast<Control*>(new ValueBox(session, id, caption)) : new Knob(session, id));
        (isField ? fields : knobs).add(control);
        parent.addAndMakeVisible(control);
    }
}

void PageControls::setVisible(bool shouldBeVisible) {
    for (Control* control : ownedControls)
        control->setVisible(shouldBeVisible);
}

void PageControls::layOutKnobs(juce::Rectangle<int> area) const {
    constexpr int maxKnobWidth = 110;
    layOutRow(knobs, area.withSizeKeepingCentre(std::min(area.getWidth(), maxKnobWidth * knobs.size()), 88));
}

void PageControls::layOutFields(juce::Rectangle<int> area) const {
    constexpr int rowHeight = 30;
    juce::Rectangle<int> column = area.withSizeKeepingCentre(area.getWidth(), rowHeight * fields.size());
    for (juce::Component* field : fields)
        field->setBounds(column.removeFromTop(rowHeight).reduced(0, 2));
}

} // namespace octadrift
