// clang-format off
// The rack's modules, in the default order. Both plug-ins have them. Each line makes a Section, a Page, a tab in the
// editor and a module in the engine. The parameter with the same id, in Single.inc, switches the module.
//
// MODULE(id, name, abbreviation, class in Engine/Rack, StageView, summary for the menu).
// The class reports the tail and the latency.
MODULE(plugin, "Plug-in", "Plg", PluginSlot, hostedPlugin, "another maker's plug-in")
MODULE(resonator, "Resonator", "Res", ResonatorEffect, partials, "strings, bells, bars and drums")
MODULE(spectral, "Spectral", "Spc", SpectralFilter, spectralMap, "wandering formants")
MODULE(drive, "Drive", "Drv", Drive, transferCurve, "saturation, folding, bit crushing")
MODULE(phaser, "Phaser", "Pha", Phaser, frequencyResponse, "wandering notches")
MODULE(chorus, "Chorus", "Cho", Chorus, frequencyResponse, "chorus and flanger")
MODULE(delay, "Delay", "Dly", Delay, impulseResponse, "echoes")
MODULE(reverb, "Reverb", "Rev", Reverb, impulseResponse, "rooms and halls")
