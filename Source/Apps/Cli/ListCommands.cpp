#include "Apps/Cli/Commands.h"

#include "Apps/Cli/PluginOptions.h"
#include "Apps/Cli/Terminal.h"
#include "Hosting/PluginCatalog.h"
#include "Model/Json.h"
#include "Model/ParameterReference.h"
#include "Model/Text.h"
#include "Model/Utf8.h"
#include "Model/ValueText.h"
#include "Offline/SeedSearch.h"
#include "Presets/PresetLibrary.h"

#include <iomanip>
#include <iostream>
#include <sstream>

namespace octadrift::cli {
namespace {

Product getSelectedProduct(const Options& options) {
    return options.fx ? Product::fx : Product::instrument;
}

Json serialiseParameter(const ParameterSpec& spec) {
    Json row{
        {"key", spec.key}, {"name", spec.name}, {"description", spec.tooltip}, {"routable", spec.isRoutable}};
    if (spec.isChoice())
        row.update({{"choices", spec.choices},
                    {"default", spec.choices[static_cast<std::size_t>(spec.defaultValue)]}});
    else
        row.update({{"min", toJson(spec, spec.range.min)},
                    {"max", toJson(spec, spec.range.max)},
                    {"default", toJson(spec, spec.defaultValue)},
                    {"unit", getUnitSymbol(spec.unit)}});
    return row;
}

/// Prints `value` with all control codes escaped. The serialiser escapes only those below U+0020.
void printJson(const Json& value) {
    std::istringstream text(writeJson(value));
    for (std::string line; std::getline(text, line);)
        std::cout << escapeControlCodes(line) << '\n';
}

/// Returns `text` with its control codes escaped, padded to `width` bytes and followed by a space.
std::string formatColumn(const std::string& text, std::size_t width) {
    std::string column = escapeControlCodes(text);
    column.resize(std::max(column.size(), width) + 1, ' ');
    return column;
}

void printHostedParameters(const std::string& idOrName, bool asJson) {
    Json rows = Json::array();
    for (const auto& [mapping, position, text] : listHostedParameters(idOrName)) {
        if (asJson)
            rows.push_back({{"id", mapping.id},
                            {"name", mapping.name},
                            {"default", Json::parse(formatShortestFloat(position))},
                            {"text", text}});
        else
            std::cout << formatColumn(mapping.id, 19) << formatColumn(mapping.name, 31)
                      << formatColumn(formatFixedPoint(position, 3), 6) << escapeControlCodes(text) << '\n';
    }
    if (asJson)
        printJson(rows);
}

} // namespace

void runFindCommand(const Options& options) {
    const RenderSettings settings = parseRenderSettings(options);
    const int lane = parseInteger("--lane", options.lane.value_or("1"), 1, laneCount) - 1;
    const int matchCount = parseInteger("--count", options.count.value_or("6"), 1, seedCount);
    if (options.points.size() > SeedSearch::maxPointCount)
        throw UserError("the number of --point values exceeds the limit of " +
                        std::to_string(SeedSearch::maxPointCount));
    std::vector<SketchPoint> points;
    for (const std::string& text : options.points) {
        const std::vector<std::string> fields = splitOptionValue("--point", text, "BEAT:VALUE");
        points.push_back(
            {parseNumberOption("a point's beat", fields[0], Unit::beats, 0.0, maxPinBeat),
             static_cast<float>(parseNumberOption("a point's value", fields[1], Unit::fraction, -1.0, 1.0))});
    }

    Snapshot startSnapshot;
    startSnapshot.song = startSnapshot.free = startSnapshot.note.time = settings.tempoMap.getPositionAt(0.0);
    Json rows = Json::array();
    for (const auto& [error, seed] :
         SeedSearch(Preview(settings.document.patch, startSnapshot), lane, points).run(matchCount)) {
        if (options.json)
            rows.push_back({{"seed", seed}, {"error", Json::parse(formatFixedPoint(error, 6))}});
        else
            std::cout << seed << ' ' << formatFixedPoint(error, 6) << '\n';
    }
    if (options.json)
        printJson(rows);
}

void runParamsCommand(const Options& options) {
    if (options.plugin)
        return printHostedParameters(*options.plugin, options.json);
    if (options.markdown) {
        std::cout << generateParameterReference();
        return;
    }
    Json rows = Json::array();
    for (const ParameterSpec& spec : ParameterTable::forProduct(getSelectedProduct(options)).getSpecs()) {
        if (options.json)
            rows.push_back(serialiseParameter(spec));
        else
            std::cout << std::left << std::setw(20) << spec.key << std::setw(12)
                      << formatValue(spec, spec.defaultValue) << describeValues(spec) << '\n';
    }
    if (options.json)
        printJson(rows);
}

void runPresetsCommand(const Options& options) {
    PresetLibrary library(getSelectedProduct(options));
    library.scan();
    Json rows = Json::array();
    for (const Preset& preset : library.getPresets()) {
        const PresetInfo info{
            preset.name.toStdString(), preset.category.toStdString(), preset.description.toStdString(), {}};
        if (options.json)
            rows.push_back({{"name", info.name},
                            {"category", info.category},
                            {"description", info.description},
                            {"tags", preset.tags}});
        else
            std::cout << std::left << std::setw(12) << escapeControlCodes(info.category) + " "
                      << std::setw(20) << escapeControlCodes(info.name) + " "
                      << escapeControlCodes(info.description) << '\n';
    }
    if (options.json)
        printJson(rows);
    for (const std::string& scanError : library.getScanErrors())
        std::cerr << "octadrift: " << escapeControlCodes(scanError) << '\n';
}

void runPluginsCommand(const Options& options) {
    const PluginCatalog catalog =
        scanPlugins({.ignoresCache = options.rescan}, ProgressLine().makeCallback());
    Json rows = Json::array();
    for (const InstalledPlugin& plugin : catalog.plugins)
        rows.push_back(serialiseInstalledPlugin(plugin));
    for (const ScanResult& failure : catalog.failures)
        rows.push_back({{"format", failure.source.format},
                        {"id", ""},
                        {"name", failure.source.location},
                        {"vendor", ""},
                        {"kind", "failed"},
                        {"error", failure.error}});
    if (options.json)
        return printJson(rows);
    for (const Json& row : rows)
        std::cout << formatColumn(row["format"], 4) << formatColumn(row["kind"], 10)
                  << formatColumn(row["name"], 40) << formatColumn(row["vendor"], 20)
                  << escapeControlCodes(row.value("error", row["id"].get<std::string>())) << '\n';
}

} // namespace octadrift::cli
