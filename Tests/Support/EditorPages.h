#pragma once

#include "Support/EditorFixture.h"
#include "Support/Patches.h"

namespace octadrift::test {

/// Shows the notes view, every page of every generator, and every page of the chain. Calls `visit` after
/// each.
template <typename Visit>
void forEachEditorPage(EditorFixture& fixture, Visit visit) {
    const auto visitPages = [&](Pages& pages) {
        for (const juce::String& page : pages.getPageNames()) {
            pages.showPage(page);
            fixture.getSession().refresh();
            visit();
        }
    };
    fixture.getSession().selection.selectNotesTab();
    visit();
    for (SourcePanel* panel : findDescendants<SourcePanel>(*fixture.editor)) {
        fixture.getSession().selection.selectGenerator(panel->generator);
        visitPages(panel->pages);
    }
    visitPages(*findDescendants<ChainPanel>(*fixture.editor).front());
}

/// A patch in which every source, lane and module is in use, with long values.
inline Patch makeCrowdedPatch(Product product) {
    const std::string settings =
        "particles_level=0 particles_density=5000 notes=scale scale=minor_pentatonic filter_type=bandpass "
        "plugin=on resonator=membrane spectral=on "
        "drive=crush phaser=on chorus=on delay=pingpong reverb=on lane1@0:-1:0 lane1@16:1 "
        "lane1_kind=opensimplex lane1_curve=smoothstep lane1_fractal=turbulence "
        "lane1_offset=-12.55 lane2_cc=74 lane3_sparsity=0.85 lane4_message=pressure lane5_mode=free "
        "lane6_loop=128.25 lane6_loop_start=401.5 lane7_rate=100 "
        "lane1:filter_cutoff:0.3 lane2:filter_cutoff:0.1 macro1:filter_cutoff:0.1 lane3:level:-0.3 "
        "lane4:pan:0.3 lane5:resonator_position:0.1 lane6:particles_density:0.1 lane7:reverb_predelay:0.1 "
        "lane8:lane1_persistence:0.1 ";
    return product == Product::fx
               ? makeEffectPatch(settings + "bed_level=-6 wobble=on follower_input=sidechain")
               : makeInstrumentPatch(settings + "osc2_level=0");
}

} // namespace octadrift::test
