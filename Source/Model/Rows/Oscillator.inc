// clang-format off
// The parameters of each oscillator.
// Saved songs depend on these keys, ranges and choices. Hosts list the rows of one format in this order.
//
// ROW(id, key, label, sinceFormat, RowBuilder expression (see ParameterList.cpp), tooltip)
ROW(level, "level", "Level", 1, sourceLevel(generator == Generator::osc1 ? 0 : -60).asKnob(Page::source, 1),
    "The oscillator's level. Off costs nothing.")
ROW(tune, "tune", "Tune", 1, linear(-48, 48, Unit::semitones, 0).asKnob(Page::tuning), "Transposes the oscillator.")
ROW(fine, "fine", "Fine", 1, linear(-100, 100, Unit::cents, 0).asPitch().asKnob(Page::tuning), "Detunes the oscillator.")
ROW(cells, "cells", "Cells", 1, logarithmic(1, 16, Unit::none, 2).affectingCycle().asKnob(Page::source, 2),
    "How much noise one cycle holds. More is brighter and more hollow.")
ROW(fray, "fray", "Fray", 1, fraction(0).asKnob(Page::source, 3), frayTooltip)
ROW(warp, "warp", "Warp", 1, fraction(0).affectingCycle().asKnob(Page::source, 5),
    "Bends the phase within the cycle, which adds a formant.")
ROW(body, "body", "Body", 1, fraction(0).asKnob(Page::source, 6), "Blends in a sine at the fundamental, which never frays.")
ROW(evolve, "evolve", "Evolve", 1, logarithmic(0, 10, Unit::hertz, 0, 0.02F).offAtMin().affectingCycle().asKnob(Page::source, 4),
    "Moves the cycle along Morph, in rows a second.")
ROW(unison, "unison", "Unison", 1, integer(1, 8, 1).asField(Page::source), "Detuned copies, spread across the stereo field. Detune is on the Tuning page.")
ROW(detune, "detune", "Detune", 1, linear(0, 100, Unit::cents, 15).asKnob(Page::tuning),
    "How far the outer unison copies are from the note.")
