#include "Gui/Selection.h"

namespace octadrift {

namespace {

constexpr std::string_view notesTabKey = "notes";

} // namespace

Selection::Selection(Product product, std::string_view tabKey, std::function<void()> onTabChange)
    : generator(Generator::lane1), isNotesTab(tabKey == notesTabKey),
      notifyTabChange(std::move(onTabChange)) {
    for (const Generator candidate : getInfo(product).generators)
        if (getKey(candidate) == tabKey)
            generator = candidate;
    activeSection = isNotesTab ? Section::notes : toSection(generator);
}

std::string_view Selection::getTabKey() const {
    return isNotesTab ? notesTabKey : getKey(generator);
}

void Selection::selectGenerator(Generator newGenerator) {
    generator = newGenerator;
    isNotesTab = false;
    activeSection = toSection(generator);
    notifyTabChange();
}

void Selection::selectNotesTab() {
    isNotesTab = true;
    activeSection = Section::notes;
    notifyTabChange();
}

void Selection::updatePitchLane(const ParameterValues& values) {
    if (isNotesTab)
        generator = getLaneGenerator(values.as<int>(Param::notesLane) - 1);
}

} // namespace octadrift
