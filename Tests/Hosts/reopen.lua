-- Opens the session in DIRECTORY/song. `DIRECTORY export` writes DIRECTORY/bounce.wav, and
-- `DIRECTORY save` saves the session again, once the file DIRECTORY/may-save exists.
local directory, action = arg[1], arg[2]

-- The caller sets the timeout.
local function wait_until(condition)
    while not condition() do ARDOUR.LuaAPI.usleep(10000) end
end

AudioEngine:set_backend("None (Dummy)", "", "")
local session = assert(load_session(directory .. "/song", "song"))

-- Loading leaves session events queued, which read each track's notes and resize the disk buffers. To resize,
-- the butler thread takes the process lock, and Session::start_audio_export holds that lock while it waits for
-- the butler: a deadlock. Events run in order, each after the butler's work for the last, so this inaudible
-- one takes effect when the queue is empty.
local solo_safe = session:master_out():solo_safe_control()
for _, value in ipairs({1, 0}) do
    session:set_control(solo_safe, value, PBD.GroupControlDisposition.NoGroup)
    wait_until(function() return solo_safe:get_value() == value end)
end

if action == "save" then
    wait_until(function() return io.open(directory .. "/may-save") end)
end

-- Ardour computes the latencies in its next audio cycles.

local ready_sample = AudioEngine:processed_samples() + 48000
wait_until(function() return AudioEngine:processed_samples() >= ready_sample end)

if action == "export" then
    local export = session:simple_export()
    assert(export:set_preset("0c7ad21f-7000-4000-8000-000000000001"))
    export:set_folder(directory)
    export:set_name("bounce")
    assert(export:run_export())
else
    -- Ardour would copy the old state of a plug-in that it could not load.
    for track in session:get_tracks():iter() do
        assert(not track:nth_plugin(0):to_insert():isnil(), track:name() .. " has no loaded plug-in")
    end
    assert(session:save_state("", false, false, false, false, false) == 0)
end
close_session()
