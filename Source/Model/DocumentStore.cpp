#include "Model/DocumentStore.h"

namespace octadrift {

void DocumentStore::changeStateInGestures(const EditState& from, const EditState& to) {
    const auto endGestures = [&] {
        forEachChange(from.patch.values, to.patch.values, [this](Param id) { endAutomationGesture(id); });
    };
    forEachChange(from.patch.values, to.patch.values, [this](Param id) { beginAutomationGesture(id); });
    try {
        changeState(from, to);
    } catch (...) {
        endGestures();
        throw;
    }
    endGestures();
}

} // namespace octadrift
