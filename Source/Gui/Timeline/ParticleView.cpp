#include "Gui/Timeline/ParticleView.h"
#include "Gui/Views/FrequencyAxis.h"

namespace octadrift {

namespace {

float frequencyToHeight(float frequencyHz) {
    return 2.0F * frequencyToFraction(frequencyHz) - 1.0F;
}

} // namespace

ParticleView::ParticleView(EditorSession& owner, TimeAxis& sharedAxis)
    : Timeline(owner), songAxis(sharedAxis) {
    setTitle("Particle events");
    setTool(inertTool);
}

double ParticleView::beatToSeconds(double beat) const {
    const TransportPosition& song = session.getSnapshot().song;
    return song.seconds + (beat - song.beats) / song.beatsPerSecond;
}

bool ParticleView::isViewTooLong() const {
    constexpr double maxSecondsInView = 70.0;
    return songAxis.beatsInView / session.getSnapshot().song.beatsPerSecond > maxSecondsInView;
}

juce::String ParticleView::getHint() const {
    if (isViewTooLong())
        return "Zoom in to see the events.";
    if (forecast.listedFraction < 1.0F)
        return "One event in " + juce::String(juce::roundToInt(1.0F / forecast.listedFraction)) +
               " is drawn. Zoom in to see them all.";
    return "Each mark is an event. Drag a lane onto Density or Level to steer them with its pins.";
}

void ParticleView::update() {
    const Snapshot& snapshot = session.getSnapshot();
    syncWithTransport(snapshot.stoppedPosition.value_or(snapshot.song).beats, snapshot.song.beats,
                      snapshot.bars);
    std::vector<float> liveValues = session.getPreview().listLiveSourceValues();
    if (session.getPatch().values[Param::particlesFollow] != 0.0F)
        liveValues.push_back(session.getPreview().getValue(Source::follower));
    updateViewState(viewState, {session.getPatch(), snapshot.note.note, liveValues});
}

void ParticleView::drawPlot() {
    drawLevels();
}

void ParticleView::drawOverlay(juce::Graphics& g) {
    for (const auto& [frequencyHz, label] :
         {std::pair(100.0F, "100 Hz"), {1000.0F, "1 kHz"}, {10000.0F, "10 kHz"}}) {
        const int y = juce::roundToInt(plot.valueToY(frequencyToHeight(frequencyHz)));
        drawTextLine(g, label, {-scaleWidth, y - 7, scaleWidth - 8, 14}, 11.0F, colours::secondary,
                     juce::Justification::centredRight);
        g.setColour(colours::text.withAlpha(0.05F));
        g.fillRect(0, y, songAxis.width, 1);
    }
    const double startSeconds = beatToSeconds(songAxis.firstBeat);
    const double secondsInView = beatToSeconds(songAxis.getLastBeat()) - startSeconds;
    const double pixelsPerSecond = songAxis.width / secondsInView;
    forecast = isViewTooLong()
                   ? ParticleForecast{}
                   : forecastParticles(session.getPreview(), startSeconds, secondsInView, songAxis.width / 2);
    const float opacity = session.getPatch().isSectionEnabled(Section::particles) ? 1.0F : 0.35F;
    for (const ParticleEvent& event : forecast.events) {
        const float height = frequencyToHeight(event.frequencyHz);
        if (std::abs(height) > 1.0F)
            continue;
        // A mark lasts until the event has fallen by 20 dB.
        const float loudness = std::clamp(1.0F + event.levelDb / 60.0F, 0.0F, 1.0F);
        const int thickness = loudness > 0.75F ? 3 : 2;
        g.setColour(colours::oscillator.withAlpha(opacity * (0.1F + 0.9F * loudness * loudness)));
        g.fillRect(static_cast<int>((event.seconds - startSeconds) * pixelsPerSecond),
                   juce::roundToInt(plot.valueToY(height)) - 1,
                   std::max(juce::roundToInt(event.decaySeconds / 3.0 * pixelsPerSecond), thickness),
                   thickness);
    }
}

} // namespace octadrift
