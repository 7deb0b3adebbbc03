#include "Engine/Effect/FilterAndLevel.h"

namespace octadrift {

bool FilterAndLevel::beginControlBlock(const ModuleContext& context) {
    tailGain = &context.tailGain;
    const ControlBlock& controlBlock = context.controlBlock;
    const bool isFilterIdle =
        typeFade.isSettled() && typeFade.getResponse().isOff() && !controlBlock.needsPatchUpdate();
    if (!isFilterIdle) {
        typeFade.advance(context.routing.getValues(), controlBlock);
        filterStage.advance(context.routing, context.sources, controlBlock, typeFade.getResponse());
    }
    gainStage.advance(context.routing, context.sources, controlBlock,
                      context.isMono ? GainStage::Output::mono : GainStage::Output::stereo);
    const bool isActive = !typeFade.getResponse().isOff() || !gainStage.getGain(0).isConstantAt(1.0F) ||
                          (!context.isMono && !gainStage.getGain(1).isConstantAt(1.0F));
    // A mono output ignores Pan, and the host can change the layout with no patch change.
    isSwitchedOff = !isActive && !context.isMono && !context.routing.isRouted(Param::level) &&
                    !context.routing.isRouted(Param::pan) && typeFade.isSettled();
    return isActive;
}

void FilterAndLevel::process(StereoSpan audio, int offset, int count) {
    if (!typeFade.getResponse().isOff()) {
        applyTailGain(audio, offset, count);
        FilterStage::processBatch(std::array{FilterStage::Pass{&filterStage, audio}}, typeFade.getResponse(),
                                  offset, count);
        applyTailGain(audio, offset, count);
    }
    if (tailGain->isConstantAt(0.0F))
        clear();
    for (int channel = 0; channel < getChannelCount(audio); ++channel)
        multiply(audio[channel], gainStage.getGain(channel).getView(offset), count);
}

void FilterAndLevel::applyTailGain(StereoSpan audio, int offset, int count) const {
    if (tailGain->isConstantAt(1.0F))
        return;
    for (int channel = 0; channel < getChannelCount(audio); ++channel)
        multiply(audio[channel], tailGain->getView(offset), count);
}

} // namespace octadrift
