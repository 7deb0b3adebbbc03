#include "Apps/Cli/Options.h"

#include "Apps/Cli/PluginOptions.h"
#include "Model/RouteAmount.h"
#include "Model/Text.h"
#include "Offline/TuningFile.h"
#include "Presets/PresetLibrary.h"

namespace octadrift::cli {
namespace {

constexpr double secondsPerYear = 366.0 * 24.0 * 3600.0;

/// Returns false if `path` cannot be resolved, because a preset name needs no working directory.
bool isExistingFile(const std::string& path) {
    try {
        return toNativeFile(resolvePath(path)).existsAsFile();
    } catch (const UserError&) {
        return false;
    }
}

/// Resolves `name` as a file path, Init, a factory preset or a user preset, in that order.
Document findPreset(const std::string& name, Product preferredProduct) {
    if (toJuce(name).endsWithIgnoreCase(presetExtension) || isExistingFile(name))
        return readPreset(resolvePath(name));
    if (trimAndLowercase(name) == "init")
        return {Patch::createInit(preferredProduct), {}, {}};

    if (std::optional<Document> factoryPreset = findFactoryPreset(name))
        return std::move(*factoryPreset);

    std::vector<std::string> names;
    for (const Product product : {preferredProduct, getOtherProduct(preferredProduct)}) {
        PresetLibrary library(product);
        library.scan();
        if (const Preset* preset = library.findPreset(toJuce(name)))
            return preset->load();
        for (const Preset& preset : library.getPresets())
            names.push_back(preset.name.toStdString());
    }
    throw UserError("there is no preset or file " + quoteText(name) + "; did you mean " +
                    quoteText(findClosestMatch(trimAndLowercase(name), names)) + "?");
}

void addRoute(Patch& patch, const std::string& text) {
    const std::vector<std::string> fields = splitOptionValue("--route", text, "SOURCE:TARGET:AMOUNT");
    const Route route{requireSource(patch.product, fields[0]), patch.getTable().requireSpec(fields[1]).id};
    // An amount with a unit is in the target parameter's units, as the editor displays it.
    const std::string amount = trimAndLowercase(fields[2]);
    const bool hasUnit = !amount.empty() && amount.back() >= 'a' && amount.back() <= 'z';
    patch.connectRoute(route, hasUnit ? parseAmount(patch, route, amount)
                                      : static_cast<float>(parseNumberOption("a route's amount", amount,
                                                                             Unit::fraction, -1.0, 1.0)));
}

void addPin(Patch& patch, const std::string& text) {
    const std::ptrdiff_t colonCount = std::ranges::count(text, ':');
    if (colonCount < 2 || colonCount > 4)
        throw UserError("--pin takes LANE:BEAT:VALUE or LANE:BEAT:LOW:HIGH[:BEND], not " + quoteText(text));
    std::vector<std::string> fields = splitOptionValue("--pin", text, std::string(colonCount, ':'));
    const Source lane = requireSource(patch.product, fields[0]);
    if (!isLane(lane))
        throw UserError("--pin needs a lane, not " + quoteText(fields[0]));
    patch.pins.addPin(toIndex(lane), parsePin(fields[1], fields[2], fields[colonCount > 2 ? 3 : 2],
                                              colonCount > 3 ? fields[4] : "0"));
}

/// Finds a parameter by key, or else by the preset's name for a macro. Throws a UserError if neither matches.
const ParameterSpec& requireParameter(const Document& document, const std::string& key) {
    const ParameterTable& table = document.patch.getTable();
    const std::string lookupKey = trimAndLowercase(key);
    if (lookupKey.empty() || table.findSpec(lookupKey) != nullptr)
        return table.requireSpec(key);
    for (int macro = 0; macro < macroCount; ++macro)
        if (trimAndLowercase(document.info.macroNames[macro]) == lookupKey)
            return table[getMacroParam(macro)];
    return table.requireSpec(key);
}

Ramp parseRamp(const Document& document, const std::string& text) {
    const bool hasTimes = text.contains('@');
    const std::vector<std::string> fields =
        splitOptionValue("--ramp", text, hasTimes ? "KEY=FROM:TO@START:END" : "KEY=FROM:TO");
    const ParameterSpec& spec = requireParameter(document, fields[0]);
    if (!spec.isAutomatable)
        throw UserError(spec.key + " cannot be automated, because it changes the latency");
    if (spec.id == Param::tempo)
        throw UserError("--ramp cannot automate the tempo: use a MIDI file with tempo changes");
    Ramp ramp{spec.id, parseValue(spec, fields[1]), parseValue(spec, fields[2])};
    if (hasTimes) {
        const double start =
            parseNumberOption("a ramp's start", fields[3], Unit::seconds, -secondsPerYear, secondsPerYear);
        const double end =
            parseNumberOption("a ramp's end", fields[4], Unit::seconds, -secondsPerYear, secondsPerYear);
        if (end <= start)
            throw UserError("the ramp " + quoteText(text) + " must end after it starts");
        ramp.timeRange = {start, end};
    }
    return ramp;
}

/// Returns the ramps in order of start time. Throws a UserError if two overlap on one parameter.
std::vector<Ramp> parseRamps(const Document& document, const std::vector<std::string>& texts) {
    std::vector<Ramp> ramps;
    for (const std::string& text : texts) {
        const Ramp ramp = parseRamp(document, text);
        for (const Ramp& other : ramps)
            if (other.id == ramp.id &&
                (!other.timeRange || !ramp.timeRange || other.timeRange->intersects(*ramp.timeRange)))
                throw UserError("two ramps overlap on " + getParameterSpec(ramp.id).key +
                                ": give each its own @START:END");
        const auto getStartSeconds = [](const Ramp& candidate) {
            return candidate.timeRange.value_or(juce::Range<double>()).getStart();
        };
        ramps.insert(std::ranges::upper_bound(ramps, getStartSeconds(ramp), {}, getStartSeconds), ramp);
    }
    return ramps;
}

} // namespace

double parseNumberOption(const char* option, const std::string& text, Unit unit, double min, double max) {
    return parseQuantity({option, unit, min, max}, text);
}

std::vector<std::string> splitOptionValue(const char* option, const std::string& text,
                                          std::string_view syntax) {
    std::vector<std::string> fields;
    std::size_t fieldStart = 0;
    for (const char separator : syntax) {
        if (separator != '=' && separator != ':' && separator != '@')
            continue;
        const std::size_t separatorIndex = text.find(separator, fieldStart);
        if (separatorIndex == std::string::npos)
            throw UserError(std::string(option) + " takes " + std::string(syntax) + ", not " +
                            quoteText(text));
        fields.push_back(text.substr(fieldStart, separatorIndex - fieldStart));
        fieldStart = separatorIndex + 1;
    }
    fields.push_back(text.substr(fieldStart));
    return fields;
}

double parseBarsAsSeconds(const Options& options, const MidiSequence& sequence, const TempoMap& tempo) {
    const double seconds = tempo.getSecondsAt(
        sequence.getBarStart(parseNumberOption("--bars", options.bars.value_or(""), Unit::none, 0.01, 1e5)));
    if (seconds > maxRenderSeconds)
        throw UserError("the render length exceeds the limit of 24 hours");
    return seconds;
}

RenderSettings parseRenderSettings(const Options& options) {
    const Product requestedProduct =
        options.fx || options.input || options.sidechain ? Product::fx : Product::instrument;
    RenderSettings settings;
    settings.document = options.preset ? findPreset(*options.preset, requestedProduct)
                                       : Document{Patch::createInit(requestedProduct), {}, {}};
    Patch& patch = settings.document.patch;
    if (getInfo(requestedProduct).hasAudioInput && patch.product != requestedProduct)
        throw UserError(quoteText(settings.document.info.name) +
                        " is an instrument preset, but --fx and --input need an effect preset");

    if (options.scl)
        loadTuning(patch, settings.document.info, resolveInputPath(*options.scl), /*isKeyboardMap=*/false);
    if (options.kbm)
        loadTuning(patch, settings.document.info, resolveInputPath(*options.kbm), /*isKeyboardMap=*/true);
    applyPluginOptions(options, settings.document);
    if (!options.order.empty())
        applyRackOrder(patch.order, options.order, patch.product);
    for (const std::string& route : options.routes)
        addRoute(patch, route);
    for (const std::string& pin : options.pins)
        addPin(patch, pin);
    for (const std::string& text : options.assignments) {
        const std::vector<std::string> fields = splitOptionValue("--set", text, "KEY=VALUE");
        const ParameterSpec& spec = requireParameter(settings.document, fields[0]);
        patch.values[spec.id] = parseValue(spec, fields[1]);
    }
    settings.ramps = parseRamps(settings.document, options.ramps);

    if (options.seconds && options.bars)
        throw UserError("--seconds and --bars are mutually exclusive");
    if (options.seconds) {
        settings.lengthSeconds =
            parseNumberOption("--seconds", *options.seconds, Unit::seconds, 0.0, maxRenderSeconds);
        if (settings.lengthSeconds == 0.0)
            throw UserError("--seconds must be more than 0");
    }
    settings.startSeconds = parseNumberOption("--start", options.start.value_or("0"), Unit::seconds,
                                              -secondsPerYear, secondsPerYear);
    settings.tempoMap =
        TempoMap(options.bpm ? parseNumberOption("--bpm", *options.bpm, Unit::bpm, 20.0, 999.0)
                             : patch.values[Param::tempo]);
    if (options.bars)
        settings.lengthSeconds = parseBarsAsSeconds(options, MidiSequence(), settings.tempoMap);
    settings.sampleRate =
        parseInteger("--sample-rate", options.sampleRate.value_or("48000"), 8000, 384000, Unit::hertz);
    settings.blockSize = parseInteger("--block", options.block.value_or("256"), 1, 65536);
    return settings;
}

} // namespace octadrift::cli
