#include "Gui/Controls/ControlMenus.h"

#include "Gui/Controls/ControllerNames.h"
#include "Model/SlotEdits.h"
#include "Model/ValueText.h"

namespace octadrift {
namespace {

void addRouteMenuItem(juce::PopupMenu& menu, const juce::String& label, const Patch& patch, Route route,
                      const std::function<void(Route)>& onSelect, Route replaced) {
    Routes otherRoutes = patch.routes;
    std::replace(otherRoutes.begin(), otherRoutes.end(), replaced, Route{});
    const bool isExistingRoute =
        std::find(patch.routes.begin(), patch.routes.end(), route) != patch.routes.end();
    menu.addItem(label, !createsRouteCycle(otherRoutes, route), isExistingRoute,
                 [onSelect, route] { onSelect(route); });
}

void addRouteItems(juce::PopupMenu& menu, EditorSession& session, Param id) {
    const Patch& patch = session.getPatch();
    menu.addSubMenu("Route from", createSourceMenu(session.getDocument(), id, [&session](Route route) {
                        session.documentEditor.addRoute(route);
                    }));
    for (int slot = 0; slot < routeCount; ++slot)
        if (patch.routes[slot].target == id)
            menu.addItem("Remove the route from " +
                             toJuce(getDisplayName(patch.routes[slot].source, session.getDocument().info)),
                         [&session, slot] { session.documentEditor.removeRoute(slot); });
    menu.addSeparator();
}

void addLearnItems(juce::PopupMenu& menu, EditorSession& session, Param id) {
    MidiLearn& midiLearn = session.getMidiLearn();
    if (midiLearn.getLearnTarget() == id) {
        menu.addItem("Cancel MIDI learn", [&midiLearn] { midiLearn.startLearning(Param::count); });
    } else {
        menu.addItem("MIDI learn", [&midiLearn, id] { midiLearn.startLearning(id); });
    }
    for (const auto& [controller, target] : midiLearn.getMappings())
        if (target == id)
            menu.addItem("Forget CC " + juce::String(controller),
                         [&midiLearn, id] { midiLearn.removeMapping(id); });
}

void addHostItems(juce::PopupMenu& menu, EditorSession& session, Param id) {
    const auto* editor = session.root.findParentComponentOfClass<juce::AudioProcessorEditor>();
    juce::AudioProcessorEditorHostContext* host = editor != nullptr ? editor->getHostContext() : nullptr;
    const auto hostMenu =
        host != nullptr ? host->getContextMenuForParameter(&session.getHostParameter(id)) : nullptr;
    if (hostMenu == nullptr)
        return;
    menu.addSeparator();
    const juce::PopupMenu items = hostMenu->getEquivalentPopupMenu();
    for (juce::PopupMenu::MenuItemIterator item(items); item.next();)
        menu.addItem(item.getItem());
}

} // namespace

juce::PopupMenu createChoiceMenu(EditorSession& session, Param id) {
    const ParameterSpec& spec = session.getPatch().getTable()[id];
    if (const Source owner = getAffectedSource(id);
        isLane(owner) && id == getLaneParam(toIndex(owner), LaneKey::cc))
        return createControllerMenu(session, id);
    constexpr std::size_t itemsPerColumn = 13;
    juce::PopupMenu menu;
    for (std::size_t index = 0; index < spec.choices.size(); ++index) {
        const auto value = static_cast<float>(index);
        if (index > 0 && index % itemsPerColumn == 0)
            menu.addColumnBreak();
        menu.addItem(toJuce(formatValue(spec, value)), true, value == session.getPatch().values[id],
                     [&session, id, value] { session.documentEditor.setParameter(id, value); });
    }
    return menu;
}

void showControlMenu(EditorSession& session, Param id, juce::Component& control) {
    const ParameterSpec& spec = session.getPatch().getTable()[id];
    juce::PopupMenu menu;
    menu.addSectionHeader(session.slot.getParameterName(id));
    if (spec.isRoutable)
        addRouteItems(menu, session, id);
    if (spec.isAutomatable)
        addLearnItems(menu, session, id);
    const float defaultValue = session.slot.getDefaultValue(id);
    menu.addItem("Reset to " + toJuce(session.slot.formatParameter(id, defaultValue)),
                 [&session, id, defaultValue] { session.documentEditor.setParameter(id, defaultValue); });
    if (isMappedParam(id) && session.getPatch().mappingKeys[toMappingIndex(id)] != 0)
        menu.addItem("Remove the mapping", [&session, id] {
            session.documentEditor.editSlot(
                [id](Patch& patch, PresetInfo& info) { unmapParameter(patch, info, toMappingIndex(id)); });
        });
    addHostItems(menu, session, id);
    session.showMenu(menu, control);
}

juce::PopupMenu createSourceMenu(const Document& document, Param target,
                                 const std::function<void(Route)>& onSelect, Route replaced) {
    juce::PopupMenu menu;
    for (const Source source : getInfo(document.patch.product).sources)
        addRouteMenuItem(menu, toJuce(getDisplayName(source, document.info)), document.patch,
                         {source, target}, onSelect, replaced);
    return menu;
}

juce::PopupMenu createTargetMenu(const EditorSession& session, Source source,
                                 const std::function<void(Route)>& onSelect, Route replaced) {
    const Patch& patch = session.getPatch();
    std::map<Section, juce::PopupMenu> groups;
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        if (spec.isRoutable)
            addRouteMenuItem(groups[spec.section], session.slot.getParameterLabel(spec.id), patch,
                             {source, spec.id}, onSelect, replaced);
    juce::PopupMenu menu;
    for (const auto& [section, group] : groups)
        menu.addSubMenu(toJuce(getInfo(section).name), group);
    return menu;
}

} // namespace octadrift
