-- Creates and saves an Ardour session with eight tracks, named 1 to 8. Odd tracks have the instrument and even ones the
-- effect. The first four are VST3, and the others LV2.
AudioEngine:set_backend("None (Dummy)", "", "")
local session = assert(create_session(arg[1], "song", 48000))
local midi, stereo = ARDOUR.ChanCount(ARDOUR.DataType("midi"), 1), ARDOUR.ChanCount(ARDOUR.DataType("audio"), 2)

for number = 1, 8 do
    local is_instrument, name = number % 2 == 1, tostring(number)
    local track = (is_instrument
        and session:new_midi_track(midi, stereo, true, ARDOUR.PluginInfo(), nil, nil, 1, name, -1, ARDOUR.TrackMode.Normal, false)
        or session:new_audio_track(2, 2, nil, 1, name, -1, ARDOUR.TrackMode.Normal, false)):front()
    track:set_strict_io(true)
    -- A plug-in makes the track register its ports again, which fails while Ardour's other threads hold the old ones.
    local ready_sample = AudioEngine:processed_samples() + 24000
    local plugin = ARDOUR.LuaAPI.new_plugin(session, is_instrument and "Octadrift" or "Octadrift FX",
                                            ARDOUR.PluginType[number <= 4 and "VST3" or "LV2"], "")
    repeat ARDOUR.LuaAPI.usleep(10000) until AudioEngine:processed_samples() >= ready_sample
    assert(track:add_processor_by_index(plugin, 0, nil, true) == 0)
end


session:save_state("", false, false, false, false, false)
close_session()
