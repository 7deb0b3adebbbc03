#include "Gui/Panels/SourceTab.h"

#include "Gui/Controls/ControllerNames.h"
#include "Model/LaneQueries.h"
#include "Model/Text.h"
#include "Model/ValueText.h"

namespace octadrift {
namespace {

juce::String formatSourceSummary(const Patch& patch, Generator generator) {
    const auto formatParam = [&patch](Param id) {
        return toJuce(formatValue(patch.getTable()[id], patch.values[id]));
    };
    if (generator == Generator::particles) {
        const float density = patch.values[Param::particlesDensity];
        const std::string count = density < 1000.0F ? formatFixedPoint(density, density < 10.0F ? 1 : 0)
                                                    : formatFixedPoint(density / 1000.0F, 1) + "k";
        return toJuce(count + " a second");
    }
    if (!isLane(generator))
        return "Fray " + formatParam(generator == Generator::bed
                                         ? Param::bedFray
                                         : getOscParam(static_cast<int>(generator), OscKey::fray));
    const auto id = [generator](LaneKey key) { return getLaneParam(toLaneIndex(generator), key); };
    const auto mode = patch.values.as<LaneMode>(id(LaneKey::mode));
    if (const auto message = patch.values.as<MessageKind>(id(LaneKey::message)); message != MessageKind::cc)
        return message == MessageKind::bend ? "pitch bend" : "pressure";
    if (sendsMidi(patch.values, toLaneIndex(generator)))
        return "CC " + describeController(patch.values.as<int>(id(LaneKey::cc)) - 1);
    if (patch.values[id(LaneKey::sparsity)] > 0.0F)
        return "sparse " + formatParam(id(LaneKey::sparsity));
    if (hasPinRate(patch, toLaneIndex(generator)))
        return formatParam(
                   id(patch.values.as<bool>(id(LaneKey::pinSync)) ? LaneKey::pinSync : LaneKey::pinRate)) +
               " shape";
    if (const std::size_t pinCount = patch.pins[toLaneIndex(generator)].size(); pinCount > 0)
        return juce::String(pinCount) + (pinCount == 1 ? " pin" : " pins");
    if (mode == LaneMode::note)
        return "per note";
    return formatParam(id(patch.values.as<bool>(id(LaneKey::sync)) ? LaneKey::sync : LaneKey::rate)) +
           (mode == LaneMode::free ? " free" : "");
}

} // namespace

SourceTab::SourceTab(EditorSession& owner, Generator sourceGenerator)
    : SourceHandle(owner, toJuce(getDisplayName(sourceGenerator)),
                   isLane(sourceGenerator) ? getLaneSource(toLaneIndex(sourceGenerator)) : Source::none),
      generator(sourceGenerator) {
    setComponentID(toJuce(getKey(sourceGenerator)));
    setTooltip(isLane(sourceGenerator)
                   ? "Click to show this lane. Drag it onto a knob to route it. Right-click to copy or paste."
                   : "Click to show this source. Right-click to copy or paste.");
    activatesOnDragHover = true;
    section = toSection(sourceGenerator);
    onPress = [this] { session.selection.selectGenerator(generator); };
}

void SourceTab::update() {
    const Patch& patch = session.getPatch();
    const bool isUsed = session.getPreview().isUsed(generator);
    const bool isOffCurve = isLane(generator) && session.getSnapshot().offCurveLanes[toLaneIndex(generator)];
    setDescription(isOffCurve ? "Off the song's curve, and on its way back" : "");
    juce::String summary = isLane(generator) ? "unused" : "off";
    if (isOffCurve)
        summary = "off the curve";
    else if (isUsed)
        summary = formatSourceSummary(patch, generator);
    if (isLane(generator) && session.getDocument().workspace.links[toLaneIndex(generator)].isLinked())
        summary = "+" + juce::String(session.links.getReachedLaneCount(toLaneIndex(generator))) +
                  " linked, " + summary;
    if (updateViewState(
            viewState,
            {summary,
             session.selection.getGenerator() == generator && !session.selection.isNotesTabSelected(), isUsed,
             isOffCurve, isLane(generator) && session.getSnapshot().sendingLanes[toLaneIndex(generator)]}))
        resized();
    if (thumbnail.updateDirection(patch, generator))
        repaint(thumbnailArea);
    if (thumbnail.updateFromSession(session, generator))
        repaint(thumbnailArea);
}

void SourceTab::resized() {
    fittedSummary = viewState.summary;
    while (fittedSummary.contains(" ") &&
           measureTextWidth(fittedSummary, 11.0F) > getWidth() - getTextX() - 2)
        fittedSummary = fittedSummary.upToLastOccurrenceOf(" ", false, false).trimCharactersAtEnd(",");
    thumbnailArea = computeThumbnailArea();
}

juce::Rectangle<int> SourceTab::computeThumbnailArea() const {
    constexpr int minWidth = 24;
    const auto getTextEnd = [this](const juce::String& text, float size) {
        return getTextX() + 6 + measureTextWidth(text, size, FontWeight::bold);
    };
    // If the summary leaves no room, the thumbnail is only beside the title.
    const juce::Rectangle<int> area = getLocalBounds().reduced(6, 7);
    const juce::Rectangle<int> tall = area.withLeft(std::max(getTextEnd(fittedSummary, 11.0F), 88));
    const juce::Rectangle<int> low = area.withLeft(getTextEnd(getTitle(), 13.0F)).withHeight(21);
    if (tall.getWidth() >= 2 * minWidth)
        return tall;
    return low.getWidth() >= minWidth ? low : juce::Rectangle<int>();
}

bool SourceTab::hasContent() const {
    if (session.getPreview().isUsed(generator) || !isLane(generator))
        return session.getPreview().isUsed(generator);
    const int lane = toLaneIndex(generator);
    return std::ranges::count(session.getPatch().routes, source, &Route::source) > 0 ||
           !session.getPatch().pins[lane].empty() || session.getDocument().workspace.links[lane].isLinked();
}

bool SourceTab::isInUse() const {
    // The first lane always has a tab, so that there is one to drag onto a knob.
    return hasContent() || generator == Generator::lane1 ||
           (session.selection.getGenerator() == generator && !session.selection.isNotesTabSelected());
}

void SourceTab::paint(juce::Graphics& g) {
    const juce::Colour colour = colours::getColour(generator);
    const juce::Rectangle<float> area = getLocalBounds().toFloat();
    g.setColour(colours::panel.brighter(isMouseOver() ? 0.04F : 0.0F));
    g.fillRoundedRectangle(area, cornerRadius);
    if (viewState.isSelected) {
        g.setColour(colour);
        g.drawRoundedRectangle(area.reduced(0.75F), cornerRadius, 1.5F);
    }
    drawTextLine(g, getTitle(), {getTextX(), 9, 76, 18}, 13.0F, colour, juce::Justification::centredLeft,
                 FontWeight::bold);
    drawTextLine(g, fittedSummary, {getTextX(), 28, getWidth() - getTextX() - 2, 16}, 11.0F,
                 viewState.isOffCurve ? colours::warning : colours::secondary,
                 juce::Justification::centredLeft);
    if (viewState.isSending) {
        g.setColour(colour);
        g.fillEllipse(static_cast<float>(getTextX()) - 6.5F, 34.0F, 4.0F, 4.0F);
    }
    if (!thumbnailArea.isEmpty())
        thumbnail.draw(g, thumbnailArea, colour.withAlpha(viewState.isUsed ? 1.0F : 0.35F));
    drawFocusOutline(g, *this);
}

} // namespace octadrift
