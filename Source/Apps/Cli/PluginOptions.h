#pragma once

#include "Apps/Cli/Options.h"

namespace octadrift::cli {

/// Applies --plugin and --map to `document`.
void applyPluginOptions(const Options& options, Document& document);

/// One mappable parameter of a hosted plug-in, as it is when the plug-in has just loaded.
struct HostedParameterRow {
    ParameterMapping mapping;
    float position;
    std::string text;
};
std::vector<HostedParameterRow> listHostedParameters(const std::string& idOrName);

} // namespace octadrift::cli
