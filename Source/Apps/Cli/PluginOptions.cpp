#include "Apps/Cli/PluginOptions.h"

#include "Apps/Cli/Terminal.h"
#include "Hosting/OfflinePlugin.h"
#include "Hosting/PluginCatalog.h"
#include "Model/SlotEdits.h"

namespace octadrift::cli {

namespace {

/// The rate at which a plug-in is loaded only to read its parameters.
constexpr double inspectionSampleRate = 48000.0;

} // namespace

void applyPluginOptions(const Options& options, Document& document) {
    ProgressLine progressLine;
    auto& [patch, info, workspace] = document;
    if (options.plugin) {
        const InstalledPlugin plugin = requirePluginByText(*options.plugin, progressLine.makeCallback());
        // A preset that has this plug-in keeps its state and mappings.
        if (!info.plugin || info.plugin->reference.id != plugin.reference.id)
            choosePlugin(patch, info, plugin.reference, plugin.isInstrument);
        patch.values[Param::plugin] = 1.0F;
    }
    if (options.mappings.empty())
        return;
    if (!info.plugin)
        throw UserError("--map needs --plugin, or a preset that has a plug-in");

    const ScopedOutputRedirect redirect;
    Patch unmappedPatch = patch;
    unmappedPatch.mappingKeys = {};
    const OfflinePlugin instance =
        loadOfflinePlugin(*info.plugin, unmappedPatch, inspectionSampleRate, progressLine.makeCallback());
    std::bitset<mappingCount> isAssigned;
    for (const std::string& text : options.mappings) {
        const std::vector<std::string> fields = splitOptionValue("--map", text, "N=PARAMETER");
        const int index = parseInteger("the number in --map", fields[0], 1, mappingCount) - 1;
        if (isAssigned[index])
            throw UserError("--map gives the number " + std::to_string(index + 1) + " twice");
        isAssigned.set(index);
        const HostedParameter& parameter = instance->getParameters().requireByText(fields[1]);
        mapParameter(patch, info, index, parameter.mapping, parameter.getPosition());
    }
}

std::vector<HostedParameterRow> listHostedParameters(const std::string& idOrName) {
    const ScopedOutputRedirect redirect;
    ProgressLine progressLine;
    const InstalledPlugin plugin = requirePluginByText(idOrName, progressLine.makeCallback());
    const OfflinePlugin instance = loadOfflinePlugin({plugin.reference}, Patch::createInit(Product::fx),
                                                     inspectionSampleRate, progressLine.makeCallback());
    std::vector<HostedParameterRow> rows;
    for (const HostedParameter& parameter : instance->getParameters().getAll())
        rows.push_back(
            {parameter.mapping, parameter.getPosition(), parameter.formatPosition(parameter.getPosition())});
    return rows;
}

} // namespace octadrift::cli
