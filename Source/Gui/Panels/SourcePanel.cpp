#include "Gui/Panels/SourcePanel.h"

namespace octadrift {

SourcePanel::SourcePanel(EditorSession& session, Generator sourceGenerator)
    : generator(sourceGenerator), seedBox(session, sourceGenerator),
      octaves(session, getNoiseParam(sourceGenerator, NoiseKey::octaves)),
      lacunarity(session, getNoiseParam(sourceGenerator, NoiseKey::lacunarity)),
      persistence(session, getNoiseParam(sourceGenerator, NoiseKey::persistence)),
      pages(session, sourceGenerator) {
    octaves.caption = "detail";
    lacunarity.caption = "spacing";
    persistence.caption = "roughness";
    for (Component* child :
         std::initializer_list<Component*>{&seedBox, &octaves, &lacunarity, &persistence, &pages})
        addAndMakeVisible(child);
}

void SourcePanel::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(12, 8);
    seedBox.setBounds(area.removeFromLeft(176));
    area.removeFromLeft(6);
    layOutRow({&octaves, &lacunarity, &persistence}, area.removeFromLeft(252));
    pages.setBounds(area.withTrimmedLeft(6));
}

} // namespace octadrift
