// clang-format off
// The noise parameters of each oscillator, each lane, the bed and the particles.
// Saved songs depend on these keys, ranges and choices. Hosts list the rows of one format in this order.
//
// ROW(id, key, label, sinceFormat, RowBuilder expression (see ParameterList.cpp), tooltip)
ROW(seed, "seed", "Seed", 1, seed(getDefaultSeed(generator)),
    "Chooses the curve. The same seed always gives the same curve.")
ROW(kind, "kind", "Noise", 1, choice({"perlin", "simplex", "opensimplex", "value", "midpoint", "automaton"}).asField(Page::source, 1),
    "The kind of noise that each octave is made of.")
ROW(curve, "curve", "Curve", 1, choice({"step", "linear", "cosine", "smoothstep", "quintic"}, 4).asField(Page::source, 2),
    "The blend between lattice points, from hard steps to the smoothest.")
ROW(fractal, "fractal", "Fractal", 1, choice({"fbm", "turbulence", "ridged"}).asField(Page::source, 3),
    "How octaves add: as they are, folded into billows, or folded into ridges.")
ROW(octaves, "octaves", "Octaves", 1, linear(1, 12, Unit::none, 4).affectingCycle(),
    "How many layers of detail. A fraction fades the last one in.")
ROW(lacunarity, "lacunarity", "Lacunarity", 1, logarithmic(1, 12, Unit::none, 2, -0.5F).affectingCycle().routableIf(!isLane(generator)),
    "How many times faster each octave is than the one before.")
ROW(persistence, "persistence", "Persistence", 1, fraction(0.5F).affectingCycle(),
    "How strong each octave is against the one before.")
ROW(morph, "morph", "Morph", 1, fraction(0).affectingCycle().asKnob(Page::source, 10),
    "Changes the shape smoothly, without moving it in time.")
ROW(spread, "spread", "Spread", 1, fraction(0).affectingCycle().asKnob(Page::source, 11),
    generator == Generator::particles ? "Scatters the events across the stereo field."
                                      : "Moves the right channel away from the left, until they are unrelated.")
