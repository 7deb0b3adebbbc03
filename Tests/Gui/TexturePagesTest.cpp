#include "Gui/Views/PartialsView.h"
#include "Gui/Views/SpectralMapView.h"
#include "Support/EditorFixture.h"
#include "Support/Patches.h"

namespace octadrift::test {

TEST_CASE("The particles' page draws the events of the bars in view") {
    EditorFixture fixture(makeEffectPatch("particles_level=0 particles_density=5"));
    fixture.editor->getContent().showByName("particles");
    auto& view = findComponent<ParticleView>(*fixture.editor, "Particle events");
    const auto drawAndCountEvents = [&] {
        fixture.getSession().refresh();
        view.createComponentSnapshot(view.getLocalBounds());
        return static_cast<double>(view.getEvents().size());
    };
    // The view spans 16 s.
    CHECK_THAT(drawAndCountEvents(), within(80.0, 27.0));
    fixture.getSession().documentEditor.setParameter(Param::particlesDensity, 1000.0F);
    CHECK_THAT(drawAndCountEvents(), within(2000.0, 140.0));
    CHECK_THAT(view.getHint().toStdString(), contains("One event in 8"));
}

TEST_CASE("The resonator's page draws its partials, and only the effect's tab can move") {
    const Product product = GENERATE(Product::instrument, Product::fx);
    Patch patch = Patch::createInit(product);
    applyPatchEdits(patch, "resonator=bar");
    EditorFixture fixture(patch);
    fixture.editor->getContent().showByName("resonator");
    fixture.getSession().refresh();
    const std::vector<PartialsView::Line>& lines =
        findComponent<PartialsView>(*fixture.editor, "Partials").getLines();
    const double noteHz = product == Product::fx ? 220.0 : midiNoteToHz(60);
    CHECK_THAT(lines.at(0).frequencyHz, within(noteHz, 0.2));
    CHECK_THAT(lines.at(1).frequencyHz, within(2.756 * noteHz, 0.5));
    CHECK_THAT(lines[0].levelDb - lines[0].laterLevelDb, within(15.0, 0.1));
    CHECK(findComponent<StageTab>(*fixture.editor, "resonator page").isMovable() == (product == Product::fx));
}

TEST_CASE("The spectral map shows the response that is coming, with its lanes") {
    EditorFixture fixture(makeEffectPatch(
        "spectral=on spectral_depth=0 lane1_polarity=unipolar lane1:spectral_depth:1 lane1@4:-1 lane1@4:1"));
    fixture.editor->getContent().showByName("spectral");
    fixture.getSession().refresh();
    const std::vector<PartialValues>& columns =
        findComponent<SpectralMapView>(*fixture.editor, "Spectral map").getColumns();
    const auto measureColumnDb = [&](int column) {
        return measurePeak({columns.at(column).begin(), columns.at(column).end()});
    };
    // The map spans 8 s, so the pins at 2 s are 30 columns after the play head.
    CHECK(measureColumnDb(SpectralMapView::playHeadColumn + 28) < 0.01);
    CHECK(measureColumnDb(SpectralMapView::playHeadColumn + 32) > 10.0);
}

} // namespace octadrift::test
