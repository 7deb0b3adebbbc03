#!/usr/bin/env bash
# Renders the manual's images with the built command-line program.
set -euo pipefail
readonly octadrift=build/bin/octadrift images=docs/images
temporary_directory="$(mktemp -d)"
readonly temporary_directory
trap 'rm -r "$temporary_directory"' EXIT
mkdir -p "$images"

# plot_curves NAME SETTINGS...: one row for each setting of lane 1.
plot_curves() {
    local -r name="$1"
    shift
    local -a colours=('#4fd1c5' '#f6ad55' '#b794f4' '#f687b3') settings
    local -i row=0
    local script="set terminal pngcairo size 900,$((90 * $#)) background '#1b1e27' font ',10'; set output '$images/$name.png';
        set datafile separator ','; unset border; unset tics; unset key; set yrange [-1:1]; set lmargin 30; set multiplot layout $#,1;"
    for row_settings in "$@"; do
        read -ra settings <<<"$row_settings"
        "$octadrift" curve --seconds 10 --set "${settings[@]/#/lane1_}" -o "$temporary_directory/$row.csv"
        script+="set label 1 \"${row_settings// /\\n}\" at character 2, first 0.2 textcolor '#e8eaf0' noenhanced;
            plot '$temporary_directory/$row.csv' skip 1 with lines linewidth 1.5 linecolor '${colours[row % 4]}';"
        row+=1
    done
    gnuplot -e "${script//$'\n'/ }"
}

readonly -a supersaw=(--set osc1_seed=100 osc1_curve=step osc1_octaves=1 osc1_cells=1 osc1_unison=7)
readonly -a routed=("${supersaw[@]}" filter_type=lowpass lane1_sync=1/1 --route lane1:filter_cutoff:2.5oct)
"$octadrift" picture "${supersaw[@]}" --select osc1 --scale 0.75 -o "$images/tutorial-wave.png"
"$octadrift" picture "${routed[@]}" --scale 0.75 -o "$images/tutorial-route.png"
"$octadrift" picture "${routed[@]}" --pin lane1:48:-1:-0.2 lane1:64:1 lane1:68:-1:1 --bar 5 --scale 0.75 -o "$images/tutorial-pins.png"
"$octadrift" picture --preset "Rising Tide" --bar 6 -o "$images/editor.png"
"$octadrift" picture --preset "Build to the Drop" --bar 6 --select lane1,time -o "$images/pins.png"
"$octadrift" picture --preset "Lucky Bars" --set lane1_loop_start=72 -o "$images/effect.png"
"$octadrift" picture --preset "Endless Chord" --select osc1,delay -o "$images/rack.png"
"$octadrift" picture --fx --plugin "x42-eq - Parametric Equalizer Stereo" --map 1=LPfreq 2=LPQ --route lane1:plugin_param1:0.2 --order reverb \
    --set plugin_param1=0.6 reverb=on drive=tape lane1_sync=1/2 --pin lane1:48:-0.8:-0.2 lane1:64:0.95 lane1:68:-1:1 --bar 6 \
    --select lane1,plugin -o "$images/slot.png"
"$octadrift" picture --set osc1_level=off particles_level=0 particles_density=40 particles_cluster=0.5 particles_scatter=3 resonator=bell \
    --route lane1:particles_pitch:0.2 --select particles,resonator -o "$images/particles.png"
"$octadrift" picture --fx --set spectral=on spectral_flow=0.3 lane1_sync=1/1 --route lane1:spectral_shift:0.05 --select lane1,spectral -o "$images/spectral.png"
"$octadrift" picture --preset "Wandering Melody" --select notes,amp -o "$images/notes.png"
plot_curves octaves octaves=1 octaves=2 octaves=6 "octaves=6 persistence=0.8" "octaves=3 lacunarity=5"
plot_curves kinds kind={perlin,simplex,opensimplex,value,midpoint,automaton}" octaves=3"
plot_curves curves "kind=value octaves=1 curve="{step,linear,quintic}
plot_curves fractals fractal={fbm,turbulence,ridged}
"$octadrift" render --note 55 --seconds 10 --set osc1_octaves=6 --ramp osc1_fray=0:1 -o "$temporary_directory/fray.wav"
sox "$temporary_directory/fray.wav" -n remix 1 rate 10k spectrogram -x 760 -y 257 -z 75 -Z -20 -c "" -t "Fray from 0 to 1" -o "$images/fray.png"
