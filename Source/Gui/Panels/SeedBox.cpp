#include "Gui/Panels/SeedBox.h"

#include "Gui/Controls/SourceHandle.h"
#include "Gui/Views/Thumbnail.h"
#include "Noise/Hash.h"

namespace octadrift {
namespace {

constexpr int seedCandidateCount = Sketch::matchCount;

std::function<void()> createSeedAction(EditorSession& session, Generator generator,
                                       std::function<int()> getIncrement) {
    return [&session, id = getNoiseParam(generator, NoiseKey::seed), getIncrement = std::move(getIncrement)] {
        session.documentEditor.setParameter(
            id, static_cast<float>((static_cast<int>(session.documentEditor.readValue(id)) + getIncrement()) %
                                   seedCount));
    };
}

/// The thumbnail of a sketch match, or else of a seed derived from the current one. A click applies the seed.
class SeedCandidate final : public SourceHandle {
public:
    SeedCandidate(EditorSession& owner, Generator targetGenerator, int candidateIndex)
        : SourceHandle(owner, "Another seed"), generator(targetGenerator), index(candidateIndex) {
        setComponentID("other seed " + juce::String(candidateIndex + 1));
        onPress = [this] {
            session.documentEditor.setParameter(getNoiseParam(generator, NoiseKey::seed),
                                                static_cast<float>(seed));
        };
    }

    void update() override {
        const std::vector<Sketch::Match>& matches = session.sketch.matches;
        const bool isMatch = index < std::ssize(matches);
        seed = isMatch
                   ? matches[index].seed
                   : hash::deriveKey(readNoiseSettings(session.getPatch().values, generator).seed, index) %
                         seedCount;
        if (thumbnail.updateDirection(session.getPatch(), generator))
            repaint();
        if (!(isMatch ? thumbnail.setValues(matches[index].values)
                      : thumbnail.updateFromSession(session, generator, seed)))
            return;
        setTitle("Take seed " + juce::String(seed));
        setTooltip(getTitle());
        repaint();
    }

    void mouseEnter(const juce::MouseEvent& /*event*/) override { session.sketch.hoveredSeed = seed; }
    void mouseExit(const juce::MouseEvent& /*event*/) override { session.sketch.hoveredSeed.reset(); }

    void paint(juce::Graphics& g) override {
        drawControlBackground(g, *this);
        thumbnail.draw(g, getLocalBounds().reduced(4, 1), colours::getColour(generator).withAlpha(0.75F));
        drawFocusOutline(g, *this);
    }

private:
    [[nodiscard]] juce::String getValueText() const override { return juce::String(seed); }

    Generator generator;
    int index;
    std::uint32_t seed = 0;
    Thumbnail thumbnail;
};

} // namespace

SeedBox::SeedBox(EditorSession& session, Generator generator)
    : seedField(session, getNoiseParam(generator, NoiseKey::seed), {}, 22.0F),
      previousButton(IconButton::Icon::previous, "Previous seed",
                     createSeedAction(session, generator, [] { return seedCount - 1; })),
      nextButton(IconButton::Icon::next, "Next seed", createSeedAction(session, generator, [] { return 1; })),
      randomButton(
          IconButton::Icon::dice, "Roll a seed",
          createSeedAction(session, generator, [] { return 1 + juce::Random().nextInt(seedCount - 1); }),
          colours::getColour(generator)) {
    randomButton.setComponentID(toJuce(getKey(generator)) + " dice");
    for (Component* child :
         std::initializer_list<Component*>{&previousButton, &seedField, &nextButton, &randomButton})
        addAndMakeVisible(child);
    for (int index = 0; index < seedCandidateCount; ++index)
        addAndMakeVisible(candidates.add(new SeedCandidate(session, generator, index)));
}

void SeedBox::paint(juce::Graphics& g) {
    drawTextLine(g, "Seed", {0, 0, 100, 16}, 11.5F, colours::secondary, juce::Justification::centredLeft);
    g.setColour(colours::controlBackground);
    g.fillRoundedRectangle(previousButton.getBounds().getUnion(nextButton.getBounds()).toFloat(),
                           smallCornerRadius);
}

void SeedBox::resized() {
    juce::Rectangle<int> row(0, 20, getWidth(), 42);
    randomButton.setBounds(row.removeFromRight(44));
    row.removeFromRight(6);
    previousButton.setBounds(row.removeFromLeft(26));
    nextButton.setBounds(row.removeFromRight(26));
    seedField.setBounds(row);
    const int width = (getWidth() + 4) / 3;
    for (int index = 0; index < candidates.size(); ++index)
        candidates[index]->setBounds(index % 3 * width, 70 + index / 3 * 30, width - 4, 27);
}

} // namespace octadrift
