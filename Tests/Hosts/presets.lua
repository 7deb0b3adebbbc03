-- Opens the session of tracks.lua, and loads a preset from Ardour's own menu on each track. Prints how many lines
-- of DIRECTORY/labels.txt that menu has. On tracks 3, 4, 7 and 8, then sets Lane 1's seed to 777.
local directory, instrument_label, effect_label = arg[1], arg[2], arg[3]

AudioEngine:set_backend("None (Dummy)", "", "")
local session = assert(load_session(directory .. "/song", "song"))

-- A plug-in receives parameter changes, and reports them, only in its audio callback.
local function wait_for_audio()
    local ready_sample = AudioEngine:processed_samples() + 48000
    repeat ARDOUR.LuaAPI.usleep(10000) until AudioEngine:processed_samples() >= ready_sample
end

wait_for_audio()
for track in session:get_tracks():iter() do
    local number, insert = tonumber(track:name()), track:nth_plugin(0):to_insert()
    local plugin, count = insert:plugin(0), 0
    for label in io.lines(directory .. "/labels.txt") do
        local preset = plugin:preset_by_label(label)
        if preset and preset.valid then count = count + 1 end
    end
    print("Track " .. number .. " lists " .. count .. " presets")
    assert(plugin:load_preset(assert(plugin:preset_by_label(number % 2 == 1 and instrument_label or effect_label))))
end
wait_for_audio()

for _, number in ipairs({3, 4, 7, 8}) do
    local automatable = session:route_by_name(tostring(number)):nth_plugin(0):to_automatable()
    for parameter in automatable:all_automatable_params():iter() do
        local control = automatable:automation_control(parameter, false)
        if not control:isnil() and control:desc().label == "Lane 1 seed" then
            control:set_value(number > 4 and 777 or 777 / 99999, PBD.GroupControlDisposition.NoGroup)
        end
    end
end
wait_for_audio()
assert(session:save_state("", false, false, false, false, false) == 0)
close_session()
