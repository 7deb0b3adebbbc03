#include "Offline/RenderSettings.h"

namespace octadrift {

void disableAudioModules(ParameterValues& values) {
    const auto disableSection = [&values](Section section) {
        const Param enableParam = getInfo(section).enableParam;
        values[enableParam] = getParameterSpec(enableParam).range.min;
    };
    std::ranges::for_each(
        std::array{Section::osc1, Section::osc2, Section::bed, Section::particles, Section::wobble},
        disableSection);
    std::ranges::for_each(rackSections, disableSection);
    values[Param::bypass] = 0.0F;
}

} // namespace octadrift
