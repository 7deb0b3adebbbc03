#include "Offline/MultichannelRenderer.h"

#include "Offline/SeamlessLoop.h"

#include <ranges>

namespace octadrift {
namespace {

/// Reads each block of an input once, for all the engines.
class SharedInput {
public:
    SharedInput(const AudioInput& source, const RenderJob& job, std::int64_t length)
        : channelCount(source.getChannelCount() + source.getChannelCount() % 2) {
        const std::int64_t end = job.rendersTail ? length : std::numeric_limits<std::int64_t>::max();
        readInput = [reader = std::make_shared<AudioInput>(source), end](std::int64_t position,
                                                                         juce::AudioBuffer<float>& audio) {
            reader->read(position, audio);
            const auto validCount =
                static_cast<int>(std::clamp<std::int64_t>(end - position, 0, audio.getNumSamples()));
            audio.clear(validCount, audio.getNumSamples() - validCount);
        };
        if (job.isLoop)
            readInput = makeLoopedInput(readInput, channelCount, length, job.settings.sampleRate);
    }

    void copyPair(ChannelPair pair, std::int64_t position, juce::AudioBuffer<float>& audio) {
        loadBlock(position, audio.getNumSamples());
        audio.copyFrom(0, 0, block, pair.left, 0, audio.getNumSamples());
        audio.copyFrom(1, 0, block, pair.right, 0, audio.getNumSamples());
    }

    /// Downmixes for the follower, which detects peaks: each output sample is the one of largest magnitude
    /// among the even (left) or odd (right) channels.
    void copyPeakSamples(std::int64_t position, juce::AudioBuffer<float>& audio) {
        copyPair({0, 1}, position, audio);
        for (int channel = 2; channel < channelCount; ++channel) {
            float* peakSamples = audio.getWritePointer(channel % 2);
            std::transform(peakSamples, peakSamples + audio.getNumSamples(), block.getReadPointer(channel),
                           peakSamples, [](float current, float candidate) {
                               return std::abs(candidate) > std::abs(current) ? candidate : current;
                           });
        }
    }

private:
    void loadBlock(std::int64_t position, int count) {
        if (position == loadedPosition && block.getNumSamples() == count)
            return;
        loadedPosition = position;
        block.setSize(channelCount, count, false, false, true);
        readInput(position, block);
    }

    int channelCount;
    OfflineRenderer::InputReader readInput;
    juce::AudioBuffer<float> block;
    std::int64_t loadedPosition = 0;
};

} // namespace

MultichannelRenderer::MultichannelRenderer(const RenderJob& job, const NoteInput& noteInput,
                                           std::int64_t firstSample, std::int64_t length,
                                           const ProgressCallback& progress)
    : settings(job.settings), channelCount(job.getRenderChannelCount()),
      pairs(job.getRenderLayout().getPairs()) {
    if (job.isLoop)
        settings.loop = {settings.startSeconds, static_cast<double>(length) / settings.sampleRate};
    const auto makeSharedInput = [&](const std::shared_ptr<const AudioInput>& source) {
        return source ? std::make_shared<SharedInput>(*source, job, length) : nullptr;
    };
    const std::shared_ptr<SharedInput> input = makeSharedInput(job.input);
    std::shared_ptr<SharedInput> followerSource = makeSharedInput(job.sidechain);
    // All engines' followers read the same downmix as a sidechain, so that their modulation is identical.
    if (float& followsSidechain = settings.document.patch.values[Param::followerInput];
        pairs.size() > 1 && followsSidechain == 0.0F) {
        followsSidechain = 1.0F;
        followerSource = input;
    }
    for (const ChannelPair pair : pairs) {
        const OfflineRenderer::InputReader readMain = [input, pair](std::int64_t blockPosition,
                                                                    juce::AudioBuffer<float>& out) {
            input->copyPair(pair, blockPosition, out);
        };
        const OfflineRenderer::InputReader readSidechain = [followerSource](std::int64_t blockPosition,
                                                                            juce::AudioBuffer<float>& out) {
            followerSource->copyPeakSamples(blockPosition, out);
        };
        const Document& document = settings.document;
        hostedPlugins.push_back(
            document.info.plugin && settings.usesHostedPlugin()
                ? loadOfflinePlugin(*document.info.plugin, document.patch, settings.sampleRate, progress)
                : nullptr);
        renderers.emplace_back(settings, noteInput, firstSample, length, input ? readMain : nullptr, -1,
                               followerSource ? readSidechain : nullptr, hostedPlugins.back().get());
    }
}

const juce::AudioBuffer<float>& MultichannelRenderer::renderNextBlock(std::int64_t end) {
    if (renderers.size() == 1)
        return renderers.front().renderNextBlock(end);
    for (std::size_t index = 0; index < renderers.size(); ++index) {
        const juce::AudioBuffer<float>& stereo = renderers[index].renderNextBlock(end);
        const int count = stereo.getNumSamples();
        const auto [left, right] = pairs[index];
        audio.setSize(channelCount, count, false, false, true);
        audio.copyFrom(left, 0, stereo, 0, 0, count);
        if (left != right) {
            audio.copyFrom(right, 0, stereo, 1, 0, count);
        } else {
            audio.addFrom(left, 0, stereo, 1, 0, count);
            audio.applyGain(left, 0, count, 0.5F);
        }
    }
    return audio;
}

double MultichannelRenderer::getTailSeconds() const {
    return std::ranges::max(std::views::transform(renderers, &OfflineRenderer::getTailSeconds));
}

void MultichannelRenderer::stopTransport() {
    for (OfflineRenderer& renderer : renderers)
        renderer.stopTransport();
}

} // namespace octadrift
