#pragma once

#include "Hosting/OfflinePlugin.h"
#include "Offline/OfflineRenderer.h"
#include "Offline/RenderJob.h"

#include <deque>

namespace octadrift {

/// Renders a job with one engine for each left/right channel pair, and one for each unpaired channel. All
/// engines have identical modulation.
class MultichannelRenderer {
public:
    /// `firstSample` and `length` are as for OfflineRenderer. The inputs end, or loop, at sample `length`.
    /// `progress` can cancel the loading of a hosted plug-in.
    MultichannelRenderer(const RenderJob& job, const NoteInput& noteInput, std::int64_t firstSample,
                         std::int64_t length, const ProgressCallback& progress);
    MultichannelRenderer(const MultichannelRenderer&) = delete;
    MultichannelRenderer& operator=(const MultichannelRenderer&) = delete;
    ~MultichannelRenderer() = default;

    /// Renders one block, which ends at or before sample `end` (exclusive).
    const juce::AudioBuffer<float>& renderNextBlock(std::int64_t end);
    [[nodiscard]] std::int64_t getPosition() const { return renderers.front().getPosition(); }
    [[nodiscard]] double getTailSeconds() const;
    void stopTransport();

private:
    RenderSettings settings;
    int channelCount;
    std::vector<ChannelPair> pairs;           ///< One for each renderer.
    std::vector<OfflinePlugin> hostedPlugins; ///< One for each renderer, or null.
    std::deque<OfflineRenderer> renderers;
    juce::AudioBuffer<float> audio;
};

} // namespace octadrift
