#include "Engine/Rack/FilterTypeFade.h"

namespace octadrift {

void FilterTypeFade::advance(const ParameterValues& values, const ControlBlock& controlBlock) {
    if (hasSettled && !controlBlock.needsPatchUpdate())
        return;
    // The weights of the input, band-pass and low-pass signals, for each FilterType.
    constexpr std::array<std::array<float, 3>, 5> weightsByType{
        {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {1, -1, -1}, {1, -1, 0}}};
    const auto type = values.as<std::size_t>(Param::filterType);
    hasSettled = true;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const float target = weightsByType[i < 3 || values.as<bool>(Param::filterSlope) ? type : 0][i % 3];
        if (controlBlock.isFirst)
            weights[i].jumpTo(target);
        else if (weights[i].isSettledAt(target) && getWeightSignals()[i]->isConstant())
            continue;
        hasSettled = false;
        weights[i].advanceTowards(target, controlBlock.smoothingRate);
        getWeightSignals()[i]->setRamp(weights[i].getPreviousValue(), weights[i].getValue(),
                                       controlBlock.sampleCount);
    }
}

void FilterTypeFade::freeze() {
    for (std::size_t i = 0; i < weights.size(); ++i)
        getWeightSignals()[i]->setConstant(weights[i].getValue());
}

} // namespace octadrift
