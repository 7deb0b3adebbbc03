#include "Gui/Controls/ControllerNames.h"
#include "Support/Catch.h"
#include "Support/Menus.h"
#include "Support/Mouse.h"
#include "Support/Patches.h"
#include "Support/PresetActions.h"
#include "Support/TestHost.h"

namespace octadrift::test {

TEST_CASE("Only the sources in use have a tab, and + adds one") {
    EditorFixture fixture(makeInstrumentPatch("lane7:pan:0.5 lane3_message=bend"));
    auto& row = *findDescendants<SourceTabRow>(*fixture.editor).at(0);
    const auto listTabs = [&] {
        fixture.getSession().refresh();
        juce::StringArray titles;
        for (const juce::Component* child : row.getChildren())
            if (child->isVisible())
                titles.add(child->getTitle());
        return titles.joinIntoString(", ");
    };
    CHECK(listTabs() == "Osc 1, Lane 1, Lane 3, Lane 7, Add a source");
    chooseMenuItem(row.createAddMenu(), "Lane 5");
    CHECK(listTabs() == "Osc 1, Lane 1, Lane 3, Lane 5, Lane 7, Add a source");
    chooseMenuItem(row.createAddMenu(), "Particles");
    CHECK(fixture.processor.getPatch().isSectionEnabled(Section::particles));
    CHECK(listTabs() == "Osc 1, Particles, Lane 1, Lane 3, Lane 5, Lane 7, Add a source");
    CHECK_THROWS(chooseMenuItem(row.createAddMenu(), "Lane 7"));

    fixture.getSession().documentEditor.loadPreset({makeInstrumentPatch(), {}, {}});
    CHECK(listTabs() == "Osc 1, Lane 1, Add a source");
}

TEST_CASE("The CC menu names the usual controllers, and reaches every one") {
    EditorFixture fixture(makeEffectPatch());
    const Param id = getLaneParam(0, LaneKey::cc);
    chooseMenuItem(createControllerMenu(fixture.getSession(), id), "74 Brightness");
    CHECK(fixture.processor.getPatch() == makeEffectPatch("lane1_cc=74"));
    chooseMenuItem(createControllerMenu(fixture.getSession(), id), "119");
    CHECK(fixture.processor.getValue(id) == getParameterSpec(id).range.max);
}

TEST_CASE("Job 23 from the + menu: hiss and dropouts leave for the bars that are dragged across") {
    EditorFixture fixture(makeEffectPatch());
    for (const char* item : {"Bed", "Dropouts", "Off in some bars"})
        chooseMenuItem(findDescendants<SourceTabRow>(*fixture.editor).at(0)->createAddMenu(), item);
    auto& view = findComponent<LaneView>(*fixture.editor, "lane view");
    const auto toViewPoint = [&](double beat) {
        return view.toPlotPoint(beat, -0.9F) + view.getPlotArea().getPosition().toFloat();
    };
    dragMouse(view, toViewPoint(16.4), toViewPoint(31.2));

    TestHost host(fixture.processor.getPatch());
    host.input = [](int /*channel*/, double /*seconds*/) { return 0.5F; };
    const Samples output = host.renderSeconds(18.0).left;
    const Samples verse = slice(output, 4800, 8 * 48000 - 9600);
    CHECK(computeStdDev(slice(output, 8 * 48000 + 4800, 8 * 48000 - 9600)) < 1e-6);
    CHECK(measureRmsDb(differentiate(verse)) > -70.0);
    CHECK(measureRmsDb(differentiate(slice(output, 16 * 48000 + 4800, 48000))) > -70.0);
    CHECK(std::ranges::min(verse) < 0.2F);
}

} // namespace octadrift::test
