// clang-format off
// The parameters that occur once per patch.
// Saved songs depend on these keys, ranges and choices. Hosts list the rows of one format in this order.
//
// ROW(id, section, key, label, sinceFormat, RowBuilder expression (see ParameterList.cpp), tooltip)
ROW(bedLevel, bed, "bed_level", "Level", 1, sourceLevel(-60).asKnob(Page::source, 1), "The level of the noise bed. Off costs nothing.")
ROW(bedPitch, bed, "bed_pitch", "Pitch", 1, logarithmic(20, 5000, Unit::hertz, 800).affectingCycle().asPitch().asKnob(Page::source, 2), "The pitch of the bed.")
ROW(bedFray, bed, "bed_fray", "Fray", 1, fraction(1).affectingCycle().asKnob(Page::source, 3), frayTooltip)
ROW(bedFollow, bed, "bed_follow", "Follow", 1, signedFraction().asKnob(Page::source, 4),
    "Ties the bed's level to the input. Below zero it ducks instead.")
ROW(bedLowCut, bed, "bed_lowcut", "Low cut", 1, audioFrequency(20).asKnob(Page::source, 5), "Removes the bed's low end.")
ROW(bedHighCut, bed, "bed_highcut", "High cut", 1, audioFrequency(20000).asKnob(Page::source, 6), "Removes the bed's top end.")

ROW(wobble, wobble, "wobble", "Wobble", 1, onOff().notAutomatable().asField(Page::wobble),
    "Bends the pitch like worn tape. It adds 20 ms of latency.")
ROW(wobbleLane, wobble, "wobble_lane", "Lane", 1, integer(1, originalLaneCount, 1).asKnob(Page::wobble), "The lane that moves the pitch.")
ROW(wobbleDepth, wobble, "wobble_depth", "Depth", 1, logarithmic(0, 100, Unit::cents, 10, 5).asKnob(Page::wobble, 1),
    "The pitch stays within this for 95% of the time.")

ROW(filterType, filter, "filter_type", "Type", 1, choice({"off", "lowpass", "bandpass", "highpass", "notch"}).asField(Page::filter),
    "Which part of the sound the filter keeps.")
ROW(filterCutoff, filter, "filter_cutoff", "Cutoff", 1, audioFrequency(1000).atAudioRate().asKnob(Page::filter), "The filter's frequency.")
ROW(filterResonance, filter, "filter_resonance", "Resonance", 1, fraction(0).atAudioRate().asKnob(Page::filter),
    "Sharpens the filter at its cutoff.")
ROW(filterKeytrack, filter, "filter_keytrack", "Key track", 1, fraction(0).onlyIn(Product::instrument).asKnob(Page::filter),
    "How closely the cutoff follows the keyboard, around middle C.")

ROW(ampAttack, amp, "amp_attack", "Attack", 1, seconds(20, 0.005F).asKnob(Page::amp), "The time to rise.")
ROW(ampDecay, amp, "amp_decay", "Decay", 1, seconds(20, 0.2F).asKnob(Page::amp), "The time to fall to the sustain level.")
ROW(ampSustain, amp, "amp_sustain", "Sustain", 1, fraction(1).asKnob(Page::amp), "The level while the key is held.")
ROW(ampRelease, amp, "amp_release", "Release", 1, seconds(20, 0.1F).asKnob(Page::amp), "The time to die away after the key is let go.")
ROW(envAttack, env, "env_attack", "Attack", 1, seconds(20, 0.005F).asKnob(Page::env), "The time to rise.")
ROW(envDecay, env, "env_decay", "Decay", 1, seconds(20, 0.4F).asKnob(Page::env), "The time to fall to the sustain level.")
ROW(envSustain, env, "env_sustain", "Sustain", 1, fraction(0).asKnob(Page::env), "The level while the key is held.")
ROW(envRelease, env, "env_release", "Release", 1, seconds(20, 0.1F).asKnob(Page::env), "The time to die away after the key is let go.")

ROW(pitch, voice, "pitch", "Pitch", 1, linear(-48, 48, Unit::semitones, 0).asKnob(Page::voice, 1), "Transposes the whole voice.")
ROW(velocityAmount, voice, "velocity_amount", "Velocity", 1, fraction(0.5F).asKnob(Page::voice), "How much softer a soft note is.")
ROW(voices, voice, "voices", "Voices", 1, integer(1, 32, 16).asKnob(Page::voice), "How many notes can sound at once.")
ROW(play, voice, "play", "Play", 1, choice({"poly", "mono", "legato"}).asField(Page::voice),
    "Mono plays one note at a time. Legato joins notes that overlap.")
ROW(glide, voice, "glide", "Glide", 1, seconds(5, 0).offAtMin().asKnob(Page::voice, 2), "The time to slide from the last note.")
ROW(bendRange, voice, "bend_range", "Bend range", 1, integer(0, 48, 2, Unit::semitones).asKnob(Page::voice), "How far the pitch wheel bends.")
ROW(mpe, voice, "mpe", "MPE", 1, onOff().asField(Page::voice), "Gives each note its own bend, pressure and slide.")
ROW(mpeBendRange, voice, "mpe_bend_range", "MPE bend", 2, integer(0, 96, 48, Unit::semitones).asKnob(Page::voice),
    "How far each note's own bend reaches under MPE. A controller can set it.")
ROW(mpeZone, voice, "mpe_zone", "MPE zone", 2, choice({"lower", "upper"}).asField(Page::voice),
    "Whether channel 1 or 16 speaks for every note. A controller can set it.")

ROW(followerAttack, follower, "follower_attack", "Attack", 1, seconds(1, 0.005F).asKnob(Page::follower), "How fast the follower rises.")
ROW(followerRelease, follower, "follower_release", "Release", 1, seconds(5, 0.15F).asKnob(Page::follower), "How fast the follower falls.")
ROW(followerGain, follower, "follower_gain", "Gain", 1, linear(-24, 24, Unit::decibels, 0).asKnob(Page::follower),
    "Makes the follower more or less sensitive.")
ROW(hitThreshold, follower, "hit_threshold", "Hit threshold", 2, linear(-60, 0, Unit::decibels, -24).asKnob(Page::follower),
    "An onset in the follower's input has to reach this to trigger a lane.")

ROW(level, output, "level", "Level", 1, linear(-60, 12, Unit::decibels, 0).offAtMin().atAudioRate().perVoice().asKnob(Page::output),
    "The level before the rack.")
ROW(pan, output, "pan", "Pan", 1, signedFraction().atAudioRate().perVoice().asKnob(Page::output), "The balance of left and right.")
ROW(mix, output, "mix", "Mix", 1, fraction(1).onlyIn(Product::fx).asKnob(Page::output), "The balance of the effect against the input.")
ROW(bypass, song, "bypass", "Bypass", 1, onOff().onlyIn(Product::fx), "Passes the input through unchanged.")
ROW(tempo, song, "tempo", "Tempo", 1, logarithmic(20, 999, Unit::bpm, 120).routableIf(false),
    "The tempo to use where the host gives none.")

ROW(filterSlope, filter, "filter_slope", "Slope", 2, choice({"12", "24"}).asField(Page::filter),
    "How steeply the filter cuts, in dB an octave.")

ROW(followerInput, follower, "follower_input", "Input", 2, choice({"main", "sidechain"}).asField(Page::follower),
    "What the follower and the hit detector listen to.")

ROW(bandLow, band, "band_low", "Low", 2, audioFrequency(20).asKnob(Page::band),
    "The effect leaves everything below this alone.")
ROW(bandHigh, band, "band_high", "High", 2, audioFrequency(20000).asKnob(Page::band),
    "The effect leaves everything above this alone.")

ROW(drive, drive, "drive", "Drive", 2, choice({"off", "tape", "fold", "crush"}).asField(Page::drive),
    "Saturates, folds or coarsens the sound.")
ROW(driveGain, drive, "drive_gain", "Gain", 2, linear(0, 36, Unit::decibels, 12).asKnob(Page::drive),
    "How hard it is driven. The loudness is made up for.")
ROW(driveBias, drive, "drive_bias", "Bias", 2, fraction(0).asKnob(Page::drive),
    "Drives one side harder, for even harmonics.")
ROW(driveMix, drive, "drive_mix", "Mix", 2, fraction(1).asKnob(Page::drive),
    "The balance of dry and wet. At 100% it is wet alone.")

ROW(phaser, phaser, "phaser", "Phaser", 2, onOff().asField(Page::phaser),
    "Three notches that wander on seeded noise.")
ROW(phaserFrequency, phaser, "phaser_frequency", "Frequency", 2, logarithmic(50, 8000, Unit::hertz, 800).asKnob(Page::phaser),
    "Where the middle notch rests.")
ROW(phaserFeedback, phaser, "phaser_feedback", "Feedback", 2, linear(0, 0.95F, Unit::fraction, 0.4F).asKnob(Page::phaser),
    "Sharpens the peaks between the notches.")
ROW(phaserDrift, phaser, "phaser_drift", "Drift", 2, fraction(0.5F).asKnob(Page::phaser),
    "How far the notches wander.")
ROW(phaserMix, phaser, "phaser_mix", "Mix", 2, fraction(0.5F).asKnob(Page::phaser),
    "The notches are deepest at 50%.")

ROW(chorus, chorus, "chorus", "Chorus", 2, onOff().asField(Page::chorus),
    "Copies of the sound that wander on seeded noise.")
ROW(chorusTime, chorus, "chorus_time", "Time", 2, logarithmic(0.0005F, 0.03F, Unit::seconds, 0.012F).asKnob(Page::chorus),
    "How late the copies are. A short time with feedback is a flanger.")
ROW(chorusFeedback, chorus, "chorus_feedback", "Feedback", 2, linear(-0.95F, 0.95F, Unit::fraction, 0).asKnob(Page::chorus),
    "Makes it ring. Below zero it sounds hollow.")
ROW(chorusDrift, chorus, "chorus_drift", "Drift", 2, fraction(0.5F).asKnob(Page::chorus),
    "How far the copies wander.")
ROW(chorusMix, chorus, "chorus_mix", "Mix", 2, fraction(0.5F).asKnob(Page::chorus),
    "The balance of dry and wet. At 100% it is wet alone.")

ROW(delay, delay, "delay", "Delay", 2, choice({"off", "stereo", "pingpong"}).asField(Page::delay),
    "Echoes, on their own side or from side to side.")
ROW(delayTime, delay, "delay_time", "Time", 2, logarithmic(0.01F, 4, Unit::seconds, 0.375F).asKnob(Page::delay),
    "The time from one echo to the next.")
ROW(delaySync, delay, "delay_sync", "Sync", 2, choice(getSyncNames()).asKnob(Page::delay),
    "The time as a note value. One longer than 16 seconds is halved until it fits.")
ROW(delayFeedback, delay, "delay_feedback", "Feedback", 2, linear(0, 0.98F, Unit::fraction, 0.4F).asKnob(Page::delay),
    "How loud each echo is against the last.")
ROW(delayTone, delay, "delay_tone", "Tone", 2, logarithmic(200, 20000, Unit::hertz, 6000).asKnob(Page::delay),
    "Each echo loses more of what is above this.")
ROW(delayDrift, delay, "delay_drift", "Drift", 2, fraction(0.1F).asKnob(Page::delay),
    "How far the echoes wander, as on tape.")
ROW(delayMix, delay, "delay_mix", "Mix", 2, fraction(0.3F).asKnob(Page::delay),
    "The balance of dry and wet. At 100% it is wet alone.")

ROW(reverb, reverb, "reverb", "Reverb", 2, onOff().asField(Page::reverb),
    "A space that moves on seeded noise.")
ROW(reverbSize, reverb, "reverb_size", "Size", 2, fraction(0.5F).asKnob(Page::reverb),
    "From a room to a hall.")
ROW(reverbDecay, reverb, "reverb_decay", "Decay", 2, logarithmic(0.2F, 60, Unit::seconds, 3).asKnob(Page::reverb),
    "The time to fall by 60 dB.")
ROW(reverbDamping, reverb, "reverb_damping", "Damping", 2, logarithmic(500, 20000, Unit::hertz, 8000).asKnob(Page::reverb),
    "What is above this dies sooner.")
ROW(reverbPredelay, reverb, "reverb_predelay", "Predelay", 2, seconds(0.25F, 0.01F).asKnob(Page::reverb),
    "The time before the reverb begins.")
ROW(reverbDrift, reverb, "reverb_drift", "Drift", 2, fraction(0.2F).asKnob(Page::reverb),
    "How much the tail shimmers.")
ROW(reverbMix, reverb, "reverb_mix", "Mix", 2, fraction(0.3F).asKnob(Page::reverb),
    "The balance of dry and wet. At 100% it is wet alone.")

ROW(width, output, "width", "Width", 2, linear(0, 2, Unit::fraction, 1).asKnob(Page::output),
    "The stereo width. At 0 it is mono.")
ROW(output, output, "output", "Output", 2, linear(-60, 24, Unit::decibels, 0).asKnob(Page::output),
    "The gain at the very end, before the limiter.")
ROW(limit, output, "limit", "Limit", 2, onOff().asField(Page::output),
    "Keeps every sample under -0.3 dBFS, and leaves those under -3 dBFS alone.")

ROW(rackSeed, rack, "rack_seed", "Drift seed", 2, seed(0).asKnob(Page::output),
    "Chooses the noise behind every Drift.")
ROW(rackRate, rack, "rack_rate", "Drift rate", 2, logarithmic(0.01F, 10, Unit::hertz, 0.5F).asKnob(Page::output),
    "How fast every Drift moves.")

ROW(notes, notes, "notes", "Notes", 2, choice({"off", "scale", "keys"}).asField(Page::notes),
    "Scale plays a melody while the song plays. Keys picks among the held keys and their octaves.")
ROW(notesLane, notes, "notes_lane", "Pitch lane", 2, integer(1, originalLaneCount, 1).asKnob(Page::notes), "The lane that picks each note.")
ROW(notesRhythmLane, notes, "notes_rhythm_lane", "Rhythm lane", 2, integer(1, originalLaneCount, 2).asKnob(Page::notes),
    "The lane that decides whether a step plays, and how hard.")
ROW(notesStep, notes, "notes_step", "Step", 2, choice(getStepNames(), 7).asKnob(Page::notes), "The grid that notes start on.")
ROW(notesDensity, notes, "notes_density", "Density", 2, fraction(0.7F).asKnob(Page::notes),
    "About this fraction of the steps play. Raising it only adds notes.")
ROW(notesLength, notes, "notes_length", "Length", 2, logarithmic(0.05F, 4, Unit::none, 0.8F).asKnob(Page::notes), "How many steps each note lasts.")
ROW(notesLow, notes, "notes_low", "Low", 2, integer(0, 127, 48).routableIf(true).asKnob(Page::notes), "The lowest note. Middle C is 60.")
ROW(notesHigh, notes, "notes_high", "High", 2, integer(0, 127, 72).routableIf(true).asKnob(Page::notes), "The highest note. Middle C is 60.")
ROW(notesAccent, notes, "notes_accent", "Accent", 2, fraction(0.5F).asKnob(Page::notes), "How far the rhythm lane moves the velocity.")
ROW(notesVelocity, notes, "notes_velocity", "Velocity", 3, fraction(0).asKnob(Page::notes),
    "In Keys mode, how much of the played velocity the notes keep.")
ROW(notesSwing, notes, "notes_swing", "Swing", 2, fraction(0).routableIf(false).asKnob(Page::notes),
    "At 100%, every second step is half a step late.")
ROW(notesChannel, notes, "notes_channel", "Channel", 2, integer(1, 16, 1).asKnob(Page::notes), "The MIDI channel that the notes are sent on.")
ROW(scaleRoot, scale, "scale_root", "Root", 2, choice({"c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"}).asField(Page::notes),
    "The first note of the scale.")
ROW(scale, scale, "scale", "Scale", 2,
    choice({"major", "minor", "dorian", "phrygian", "lydian", "mixolydian", "harmonic_minor", "major_pentatonic", "minor_pentatonic", "blues",
            "whole_tone", "chromatic", "custom"}, 1).asField(Page::notes),
    "The notes that the melody and Pitch snap may use.")
ROW(pitchSnap, voice, "pitch_snap", "Snap", 2, onOff().asField(Page::voice), "Where routes move Pitch, the voice lands on the scale.")
ROW(scaleC, scale, "scale_c", "C", 2, choice({"off", "on"}, 1).asField(Page::keys), customScaleTooltip)
ROW(scaleDb, scale, "scale_db", "Db", 2, choice({"off", "on"}, 0).asField(Page::keys), customScaleTooltip)
ROW(scaleD, scale, "scale_d", "D", 2, choice({"off", "on"}, 1).asField(Page::keys), customScaleTooltip)
ROW(scaleEb, scale, "scale_eb", "Eb", 2, choice({"off", "on"}, 0).asField(Page::keys), customScaleTooltip)
ROW(scaleE, scale, "scale_e", "E", 2, choice({"off", "on"}, 1).asField(Page::keys), customScaleTooltip)
ROW(scaleF, scale, "scale_f", "F", 2, choice({"off", "on"}, 1).asField(Page::keys), customScaleTooltip)
ROW(scaleGb, scale, "scale_gb", "Gb", 2, choice({"off", "on"}, 0).asField(Page::keys), customScaleTooltip)
ROW(scaleG, scale, "scale_g", "G", 2, choice({"off", "on"}, 1).asField(Page::keys), customScaleTooltip)
ROW(scaleAb, scale, "scale_ab", "Ab", 2, choice({"off", "on"}, 0).asField(Page::keys), customScaleTooltip)
ROW(scaleA, scale, "scale_a", "A", 2, choice({"off", "on"}, 1).asField(Page::keys), customScaleTooltip)
ROW(scaleBb, scale, "scale_bb", "Bb", 2, choice({"off", "on"}, 0).asField(Page::keys), customScaleTooltip)
ROW(scaleB, scale, "scale_b", "B", 2, choice({"off", "on"}, 1).asField(Page::keys), customScaleTooltip)

ROW(plugin, plugin, "plugin", "Plug-in", 3, onOff().asField(Page::plugin),
    "Runs the hosted plug-in. Its latency stays while it is off.")
ROW(pluginMix, plugin, "plugin_mix", "Mix", 3, fraction(1).asKnob(Page::plugin),
    "The balance of dry and wet. For a hosted instrument, how much of it is added.")
ROW(pluginGain, plugin, "plugin_gain", "Gain", 3, linear(-24, 24, Unit::decibels, 0).asKnob(Page::plugin),
    "The gain of the hosted plug-in's output.")

ROW(particlesLevel, particles, "particles_level", "Level", 3, sourceLevel(-60).asKnob(Page::events), "The level of the particles. Off costs nothing.")
ROW(particlesDensity, particles, "particles_density", "Density", 3, logarithmic(0.1F, 5000, Unit::hertz, 20).asKnob(Page::events),
    "The mean number of events in a second. Raising it only adds events.")
ROW(particlesCluster, particles, "particles_cluster", "Cluster", 3, fraction(0).asKnob(Page::source, 1),
    "How far the noise moves the density, which bunches the events into gusts.")
ROW(particlesRate, particles, "particles_rate", "Rate", 3, logarithmic(0.01F, 100, Unit::hertz, 1).routableIf(false).asKnob(Page::source, 2),
    "How fast the gusts come, in cells a second.")
ROW(particlesPitch, particles, "particles_pitch", "Pitch", 3, logarithmic(20, 16000, Unit::hertz, 2000).asPitch().asKnob(Page::events),
    "The centre of the events' pitches.")
ROW(particlesScatter, particles, "particles_scatter", "Scatter", 3, linear(0, 6, Unit::octaves, 1).asKnob(Page::events),
    "The range of pitches. Higher events decay sooner.")
ROW(particlesDecay, particles, "particles_decay", "Decay", 3, logarithmic(0.0002F, 2, Unit::seconds, 0.02F).asKnob(Page::events),
    "The time that an event at the centre pitch takes to fall by 60 dB.")
ROW(particlesTone, particles, "particles_tone", "Tone", 3, fraction(0.5F).asKnob(Page::events), "From a burst of noise to a sine.")
ROW(particlesChirp, particles, "particles_chirp", "Chirp", 3, linear(-2, 2, Unit::octaves, 0).asKnob(Page::events),
    "How far each event glides while it decays. A rising sine is a bubble.")
ROW(particlesDynamics, particles, "particles_dynamics", "Dynamics", 3, linear(0, 60, Unit::decibels, 24).asKnob(Page::events),
    "The range of the events' levels. Quiet events are the common ones.")
ROW(particlesKeytrack, particles, "particles_keytrack", "Key track", 3, fraction(0).onlyIn(Product::instrument).asPitch().asKnob(Page::source, 3),
    "How closely the pitch follows the keyboard, around middle C.")
ROW(particlesSnap, particles, "particles_snap", "Snap", 3, onOff().asField(Page::events), "Starts each event on a note of the scale.")
ROW(particlesFollow, particles, "particles_follow", "Follow", 3, signedFraction().onlyIn(Product::fx).asKnob(Page::source, 3),
    "Ties the density to the input. Below zero it ducks instead.")

ROW(resonator, resonator, "resonator", "Resonator", 3, choice({"off", "string", "tube", "bar", "membrane", "bell", "seeded"}).asField(Page::resonator),
    "The object that rings. Seeded gives another one for each seed.")
ROW(resonatorSeed, resonator, "resonator_seed", "Seed", 3, seed(0).asKnob(Page::resonator, 101), "Chooses the Seeded object, and the noise behind Drift.")
ROW(resonatorDecay, resonator, "resonator_decay", "Decay", 3, logarithmic(0.02F, 30, Unit::seconds, 2).asKnob(Page::resonator),
    "The time that the note takes to fall by 60 dB.")
ROW(resonatorDamping, resonator, "resonator_damping", "Damping", 3, fraction(0.5F).asKnob(Page::resonator), "How much sooner the high partials decay.")
ROW(resonatorStretch, resonator, "resonator_stretch", "Stretch", 3, signedFraction().asKnob(Page::resonator),
    "Spreads the partials apart, or draws them towards the note.")
ROW(resonatorPosition, resonator, "resonator_position", "Position", 3, fraction(0.3F).asKnob(Page::resonator),
    "Where it is struck, from the edge to the centre.")
ROW(resonatorDrift, resonator, "resonator_drift", "Drift", 3, fraction(0).asKnob(Page::resonator),
    "How far each partial's level and pitch wander, left and right.")
ROW(resonatorStrike, resonator, "resonator_strike", "Strike", 3, fraction(0).onlyIn(Product::instrument).asKnob(Page::resonator, 1),
    "Strikes it with a mallet at each note-on, harder with velocity. To bow it, use an oscillator with full Fray.")
ROW(resonatorTune, resonator, "resonator_tune", "Tune", 3, linear(-48, 48, Unit::semitones, 0).asKnob(Page::resonator, 2), "Transposes the resonator.")
ROW(resonatorPitch, resonator, "resonator_pitch", "Pitch", 3,
    logarithmic(20, 5000, Unit::hertz, 220).onlyIn(Product::fx).asPitch().asKnob(Page::resonator, 1), "The note that it rings at. You can type one, such as C3.")
ROW(resonatorKeytrack, resonator, "resonator_keytrack", "Key track", 3, onOff().onlyIn(Product::fx).asField(Page::resonator),
    "Rings at the latest MIDI or melody note, in place of Pitch.")
ROW(resonatorMix, resonator, "resonator_mix", "Mix", 3, fraction(1).asKnob(Page::resonator, 102), "The balance of dry and wet. At 100% it is wet alone.")

ROW(spectral, spectral, "spectral", "Spectral", 3, onOff().asField(Page::spectral), "Peaks and notches that wander through the sound, on seeded noise.")
ROW(spectralSeed, spectral, "spectral_seed", "Seed", 3, seed(0).asKnob(Page::spectral, 101), "Chooses the peaks and their paths.")
ROW(spectralDepth, spectral, "spectral_depth", "Depth", 3, linear(0, 24, Unit::decibels, 9).asKnob(Page::spectral), "95% of the gains lie within this.")
ROW(spectralDetail, spectral, "spectral_detail", "Detail", 3, logarithmic(0.25F, 3, Unit::none, 1).asKnob(Page::spectral),
    "The number of peaks in an octave, from a tilt to a comb.")
ROW(spectralOctaves, spectral, "spectral_octaves", "Octaves", 3, linear(1, 4, Unit::none, 2).asKnob(Page::spectral),
    "How many layers of finer peaks. A fraction fades the last one in.")
ROW(spectralRate, spectral, "spectral_rate", "Rate", 3, logarithmic(0.01F, 20, Unit::hertz, 0.5F).routableIf(false).asKnob(Page::spectral),
    "How fast the peaks change.")
ROW(spectralFlow, spectral, "spectral_flow", "Flow", 3, linear(-4, 4, Unit::octavesPerSecond, 0).routableIf(false).asKnob(Page::spectral),
    "How fast the peaks travel up or down.")
ROW(spectralShift, spectral, "spectral_shift", "Shift", 3, linear(-4, 4, Unit::octaves, 0).asKnob(Page::spectral), "Moves every peak up or down.")
ROW(spectralSpread, spectral, "spectral_spread", "Spread", 3, fraction(0.3F).asKnob(Page::spectral),
    "Moves the right channel's peaks away from the left's, until they are unrelated.")
ROW(spectralMix, spectral, "spectral_mix", "Mix", 3, fraction(1).asKnob(Page::spectral, 102), "The balance of dry and wet. At 100% it is wet alone.")
