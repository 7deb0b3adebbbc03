#include "Hosting/Lv2World.h"

#if JUCE_PLUGINHOST_LV2
#include <lilv/lilv.h>
#include <lv2/port-props/port-props.h>
#include <lv2/units/units.h>

namespace octadrift {

namespace {

using LilvNodePointer = std::unique_ptr<LilvNode, decltype([](LilvNode* node) { lilv_node_free(node); })>;

std::string toText(const LilvNode* node) {
    return node != nullptr ? toJuce(lilv_node_as_string(node)).toStdString() : "";
}

LilvNodePointer makeUri(LilvWorld* world, const std::string& uri) {
    return LilvNodePointer(lilv_new_uri(world, uri.c_str()));
}

const LilvPlugin* findLv2Plugin(LilvWorld* world, const std::string& uri) {
    const LilvNodePointer node = makeUri(world, uri);
    return node ? lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), node.get()) : nullptr;
}

/// True for an instrument, and for any other plug-in with audio outputs but no audio inputs.
bool isLv2Instrument(LilvWorld* world, const LilvPlugin* plugin) {
    const auto countAudioPorts = [&](const char* direction) {
        return lilv_plugin_get_num_ports_of_class(plugin, makeUri(world, LV2_CORE__AudioPort).get(),
                                                  makeUri(world, direction).get(), nullptr);
    };
    const bool hasOnlyOutputs =
        countAudioPorts(LV2_CORE__InputPort) == 0 && countAudioPorts(LV2_CORE__OutputPort) > 0;
    return hasOnlyOutputs ||
           lilv_world_ask(world, lilv_plugin_get_uri(plugin), makeUri(world, LILV_NS_RDF "type").get(),
                          makeUri(world, LV2_CORE__InstrumentPlugin).get());
}

std::string readUnitSymbol(LilvWorld* world, const LilvPlugin* plugin, const LilvPort* port) {
    static const std::map<std::string, std::string> standardSymbols{
        {LV2_UNITS__hz, "Hz"},           {LV2_UNITS__khz, "kHz"}, {LV2_UNITS__db, "dB"},
        {LV2_UNITS__ms, "ms"},           {LV2_UNITS__s, "s"},     {LV2_UNITS__pc, "%"},
        {LV2_UNITS__bpm, "BPM"},         {LV2_UNITS__cent, "ct"}, {LV2_UNITS__oct, "oct"},
        {LV2_UNITS__semitone12TET, "st"}};
    const LilvNodePointer unit(lilv_port_get(plugin, port, makeUri(world, LV2_UNITS__unit).get()));
    if (!unit)
        return {};
    if (const auto standard = standardSymbols.find(toText(unit.get())); standard != standardSymbols.end())
        return standard->second;
    return toText(
        LilvNodePointer(lilv_world_get(world, unit.get(), makeUri(world, LV2_UNITS__symbol).get(), nullptr))
            .get());
}

std::vector<float> readScalePoints(const LilvPlugin* plugin, const LilvPort* port) {
    std::vector<float> values;
    LilvScalePoints* points = lilv_port_get_scale_points(plugin, port);
    LILV_FOREACH(scale_points, iterator, points) {
        const LilvNode* value = lilv_scale_point_get_value(lilv_scale_points_get(points, iterator));
        if (lilv_node_is_float(value) || lilv_node_is_int(value))
            values.push_back(lilv_node_as_float(value));
    }
    lilv_scale_points_free(points);
    std::ranges::sort(values);
    return values;
}

Lv2Port readControlPort(LilvWorld* world, const LilvPlugin* plugin, const LilvPort* port, ValueRange range) {
    const auto hasProperty = [&](const char* uri) {
        return lilv_port_has_property(plugin, port, makeUri(world, uri).get());
    };
    // A gain often starts at 0. The bias gives it a logarithmic range of 80 dB.
    range.isLogarithmic = hasProperty(LV2_PORT_PROPS__logarithmic) && range.min >= 0.0F;
    range.bias = range.min == 0.0F ? 1e-4F * range.max : 0.0F;
    range.step = hasProperty(LV2_CORE__integer) ? 1.0F : 0.0F;
    Lv2Port result{.range = range, .unitSymbol = readUnitSymbol(world, plugin, port)};
    if (hasProperty(LV2_CORE__toggled))
        result.choices = {range.min, range.max};
    else if (hasProperty(LV2_CORE__enumeration))
        result.choices = readScalePoints(plugin, port);
    return result;
}

} // namespace

Lv2World::Lv2World(const juce::FileSearchPath& searchPath) : world(lilv_world_new(), lilv_world_free) {
    juce::StringArray directories;
    for (int index = 0; index < searchPath.getNumPaths(); ++index)
        directories.add(searchPath[index].getFullPathName());
    const LilvNodePointer path(lilv_new_string(world.get(), directories.joinIntoString(":").toRawUTF8()));
    lilv_world_set_option(world.get(), LILV_OPTION_LV2_PATH, path.get());
    lilv_world_load_all(world.get());
}

std::vector<InstalledPlugin> Lv2World::describeBundle(const std::string& path) {
    const std::shared_ptr<LilvWorld> bundleWorld(lilv_world_new(), lilv_world_free);
    lilv_world_load_bundle(
        bundleWorld.get(),
        LilvNodePointer(lilv_new_file_uri(bundleWorld.get(), nullptr, (path + "/").c_str())).get());
    std::vector<InstalledPlugin> plugins;
    const LilvPlugins* all = lilv_world_get_all_plugins(bundleWorld.get());
    LILV_FOREACH(plugins, iterator, all) {
        const LilvPlugin* plugin = lilv_plugins_get(all, iterator);
        if (!lilv_plugin_verify(plugin))
            continue;
        plugins.push_back({{"LV2", toText(lilv_plugin_get_uri(plugin)),
                            toText(LilvNodePointer(lilv_plugin_get_name(plugin)).get())},
                           toText(LilvNodePointer(lilv_plugin_get_author_name(plugin)).get()),
                           isLv2Instrument(bundleWorld.get(), plugin),
                           path});
    }
    return plugins;
}

std::optional<juce::File> Lv2World::findBundle(const std::string& uri) const {
    const LilvPlugin* plugin = findLv2Plugin(world.get(), uri);
    return plugin != nullptr
               ? std::optional(juce::URL(toJuce(toText(lilv_plugin_get_bundle_uri(plugin)))).getLocalFile())
               : std::nullopt;
}

int Lv2World::countAudioPorts(const std::string& uri) const {
    return static_cast<int>(lilv_plugin_get_num_ports_of_class(
        findLv2Plugin(world.get(), uri), makeUri(world.get(), LV2_CORE__AudioPort).get(), nullptr));
}

Lv2Ports Lv2World::readPorts(const std::string& uri) const {
    const LilvPlugin* plugin = findLv2Plugin(world.get(), uri);
    const std::uint32_t portCount = lilv_plugin_get_num_ports(plugin);
    std::vector<float> minima(portCount), maxima(portCount);
    lilv_plugin_get_port_ranges_float(plugin, minima.data(), maxima.data(), nullptr);
    Lv2Ports ports;
    for (std::uint32_t index = 0; index < portCount; ++index) {
        const LilvPort* port = lilv_plugin_get_port_by_index(plugin, index);
        const auto isOfClass = [&](const char* portClass) {
            return lilv_port_is_a(plugin, port, makeUri(world.get(), portClass).get());
        };
        if (isOfClass(LV2_CORE__CVPort) &&
            !lilv_port_has_property(plugin, port, makeUri(world.get(), LV2_CORE__connectionOptional).get()))
            throw UserError("it needs CV ports, which the slot does not have");
        if (isOfClass(LV2_CORE__ControlPort) && isOfClass(LV2_CORE__InputPort))
            ports[toText(lilv_port_get_symbol(plugin, port))] =
                readControlPort(world.get(), plugin, port, {minima[index], maxima[index]});
    }
    return ports;
}

} // namespace octadrift

// The linker's --wrap option, in Source/CMakeLists.txt, sends JUCE's calls here and gives these names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __real_lilv_instance_free(LilvInstance* instance);
extern "C" void __wrap_lilv_instance_free(LilvInstance* instance) {
    if (instance != nullptr && octadrift::shouldActivateLv2BeforeFree) {
        lilv_instance_activate(instance);
        lilv_instance_deactivate(instance);
    }
    __real_lilv_instance_free(instance);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
#endif
