// clang-format off
// The parameters of each lane.
// Saved songs depend on these keys, ranges and choices. Hosts list the rows of one format in this order.
//
// ROW(id, key, label, sinceFormat, RowBuilder expression (see ParameterList.cpp), tooltip)
ROW(rate, "rate", "Rate", 1, logarithmic(0.01F, 100, Unit::hertz, 1).routableIf(false).asKnob(Page::source, 1),
    "Cells a second in the first octave, while Sync is off.")
ROW(sync, "sync", "Sync", 1, choice(getSyncNames()).asKnob(Page::source, 2), "The length of a cell as a note value. It overrides Rate.")
ROW(mode, "mode", "Mode", 1, choice(product.laneModes).asField(Page::time),
    product.isInstrument ? "Song locks to the song position. Free has its own clock. Note gives each voice its own curve."
                       : "Song locks to the song position. Free has its own clock.")
ROW(offset, "offset", "Offset", 1, linear(-16, 16, Unit::cells, 0).affectingPins().asKnob(Page::source, 3),
    "Slides the curve in time. Route a source here to speed or slow the lane.")
ROW(depth, "depth", "Depth", 1, fraction(1).affectingPins().asKnob(Page::source), "Scales the lane, for all of its routes at once.")
ROW(polarity, "polarity", "Polarity", 1, choice({"bipolar", "unipolar"}).asField(Page::source),
    "Bipolar moves both ways. Unipolar only adds.")
ROW(steps, "steps", "Steps", 1, integer(0, 48, 0).offAtMin(2).asKnob(Page::source), "Rounds the lane to this many levels.")
ROW(loop, "loop", "Loop", 1, beats(256).offAtMin().asKnob(Page::time), "Repeats this many beats, in Song mode.")
ROW(loopStart, "loop_start", "Loop start", 1, beats(9999).asKnob(Page::time), "Where the loop begins. The editor shows the bar, and files count beats from 0.")
ROW(mutate, "mutate", "Mutate", 1, fraction(0).asKnob(Page::time), "Changes the loop a little more on each pass.")
ROW(cc, "cc", "CC", 1, choice(getControllerNames()).asKnob(Page::send), "Sends the lane as this MIDI controller.")
ROW(ccChannel, "cc_channel", "CC channel", 1, integer(1, 16, 1).asKnob(Page::send), "The MIDI channel to send on.")
ROW(ccBits, "cc_bits", "CC bits", 1, choice({"7", "14"}).asKnob(Page::send),
    "14 sends a fine value too. Only controllers 0 to 31 have one.")
ROW(ccMin, "cc_min", "CC min", 1, integer(0, 127, 0).asKnob(Page::send), "The value sent at the bottom of the lane.")
ROW(ccMax, "cc_max", "CC max", 1, integer(0, 127, 127).asKnob(Page::send), "The value sent at the top of the lane.")
ROW(cv, "cv", "CV", 1, onOff().presentIf(toLaneIndex(generator) < originalLaneCount).asField(Page::send), "Sends the lane to its own output as a control voltage. Not for speakers.")
ROW(loopTempo, "loop_tempo", "Loop tempo", 2, logarithmic(0, 999, Unit::bpm, 0, 20).routableIf(false).offAtMin().asKnob(Page::time),
    "The song's mean tempo up to a loop in Hz, which keeps its stretch of curve through changes of tempo. Off takes Tempo.")
ROW(pinLoop, "pin_loop", "Pin loop", 2, beats(256).offAtMin().asKnob(Page::time),
    "Repeats the pins, easing from the last to the first. The noise between them does not repeat.")
ROW(trigger, "trigger", "Trigger", 2, choice(product.triggers).asField(Page::time),
    "Counts the pins from the latest note or hit, which makes them an envelope.")
ROW(hold, "hold", "Sample & hold", 2, onOff().asField(Page::time), "Keeps the noise at the value that it had at the latest trigger.")
ROW(sparsity, "sparsity", "Sparsity", 3, linear(0, 0.99F, Unit::fraction, 0).offAtMin().asKnob(Page::source, 12),
    "The fraction of the time that the lane rests. Only its peaks remain.")
ROW(pinRate, "pin_rate", "Pin rate", 3, logarithmic(0, 100, Unit::hertz, 0, 0.02F).routableIf(false).offAtMin().affectingPins().asKnob(Page::time, 102),
    "Plays the pin loop this many times a second, while Pin sync is off.")
ROW(pinSync, "pin_sync", "Pin sync", 3, choice(getSyncNames()).asKnob(Page::time, 101), "The length of one pass of the pin loop as a note value. It overrides Pin rate.")
ROW(variation, "variation", "Variation", 3, fraction(0).routableIf(false).asKnob(Page::link), "How much of the lane is its own, and not shared with lanes of the same seed.")
ROW(variant, "variant", "Variant", 3, seed(0).asKnob(Page::link), "Chooses the lane's own part. Give each track another one.")
ROW(message, "message", "Message", 3, choice({"cc", "bend", "pressure"}).asField(Page::send, 1), "The kind of MIDI message that the lane sends. Bend and Pressure need no CC number.")
