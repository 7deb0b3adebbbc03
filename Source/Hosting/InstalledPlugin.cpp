#include "Hosting/InstalledPlugin.h"

#include "Model/Text.h"

namespace octadrift {

MissingPluginError::MissingPluginError(const PluginReference& reference)
    : UserError("the " + quoteText(reference.format) + " plug-in " + quoteText(reference.name) +
                " is not installed") {}

Json serialiseInstalledPlugin(const InstalledPlugin& plugin) {
    return {{"format", plugin.reference.format},
            {"id", plugin.reference.id},
            {"name", plugin.reference.name},
            {"vendor", plugin.vendor},
            {"kind", plugin.isInstrument ? "instrument" : "effect"}};
}

InstalledPlugin parseInstalledPlugin(const Json& object, const std::string& location) {
    const auto getText = [&object](const char* name) { return object.at(name).get<std::string>(); };
    return {{getText("format"), getText("id"), getText("name")},
            getText("vendor"),
            getText("kind") == "instrument",
            location};
}

} // namespace octadrift
