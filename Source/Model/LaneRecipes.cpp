#include "Model/LaneRecipes.h"

#include "Model/SectionEdits.h"

namespace octadrift {

namespace {

void startUnipolarLane(Patch& patch, int lane, Param target, float amount) {
    resetSection(patch, toSection(getLaneGenerator(lane)));
    patch.values[getLaneParam(lane, LaneKey::polarity)] = 1.0F;
    patch.connectRoute({getLaneSource(lane), target}, amount);
}

} // namespace

void makeDropoutLane(Patch& patch, int lane) {
    constexpr float dipDb = -30.0F;
    startUnipolarLane(patch, lane, Param::level,
                      dipDb / getParameterSpec(Param::level).range.getLinearSpan());
    patch.values[getLaneParam(lane, LaneKey::sparsity)] = 0.95F;
}

void makeBypassLane(Patch& patch, int lane) {
    startUnipolarLane(patch, lane, Param::mix, -1.0F);
    patch.pins.setLanePins(lane, {{0.0, -1.0F, -1.0F, 0.0F}});
}

} // namespace octadrift
