#include "Support/Patches.h"

#include "Model/ValueText.h"

#include <sstream>

namespace octadrift::test {

void applyPatchEdits(Patch& patch, const std::string& edits) {
    std::istringstream stream(edits);
    for (std::string token; stream >> token;) {
        if (const std::size_t equalsIndex = token.find('='); equalsIndex != std::string::npos) {
            const ParameterSpec& spec = patch.getTable().requireSpec(token.substr(0, equalsIndex));
            patch.values[spec.id] = parseValue(spec, token.substr(equalsIndex + 1));
            continue;
        }
        if (token.starts_with("lane") && token[5] == '@') {
            std::istringstream fieldStream(token.substr(6));
            std::vector<std::string> fields;
            for (std::string field; std::getline(fieldStream, field, ':');)
                fields.push_back(field);
            patch.pins.addPin(token[4] - '1',
                              parsePin(fields[0], fields[1], fields[fields.size() > 2 ? 2 : 1],
                                       fields.size() > 3 ? fields[3] : "0"));
            continue;
        }
        const std::size_t firstColon = token.find(':');
        const std::size_t lastColon = token.rfind(':');
        patch.connectRoute(
            {requireSource(patch.product, token.substr(0, firstColon)),
             patch.getTable().requireSpec(token.substr(firstColon + 1, lastColon - firstColon - 1)).id},
            parseValue(patch.getTable()[getAmountParam(0)], token.substr(lastColon + 1)));
    }
}

Patch makeInstrumentPatch(const std::string& edits) {
    Patch patch = Patch::createInit(Product::instrument);
    applyPatchEdits(patch, edits);
    return patch;
}

Patch makeEffectPatch(const std::string& edits) {
    Patch patch = Patch::createInit(Product::fx);
    applyPatchEdits(patch, edits);
    return patch;
}

std::vector<std::string> listKindEdits(const std::string& prefix) {
    std::vector<std::string> combinations;
    for (const std::string& kind : ParameterTable::forProduct(Product::fx).requireSpec("lane1_kind").choices)
        combinations.push_back((" " + prefix).append("kind=").append(kind).append(" "));
    return combinations;
}

std::vector<std::string> listNoiseEdits(const std::string& prefix) {
    const ParameterTable& table = ParameterTable::forProduct(Product::fx);
    std::vector<std::string> combinations;
    for (int kind = 0; kind < kindCount; ++kind)
        for (int curve = 0; curve < (usesCurve(static_cast<Kind>(kind)) ? curveCount : 1); ++curve)
            for (int fractal = 0; fractal < (usesFractal(static_cast<Kind>(kind)) ? fractalCount : 1);
                 ++fractal) {
                std::ostringstream edits;
                edits << listKindEdits(prefix)[kind] << prefix
                      << "curve=" << table.requireSpec("lane1_curve").choices[curve] << ' ' << prefix
                      << "fractal=" << table.requireSpec("lane1_fractal").choices[fractal] << ' ';
                combinations.push_back(edits.str());
            }
    return combinations;
}

void Random::randomisePatch(Patch& patch, int changeCount) {
    std::vector<ParameterSpec> specs = patch.getTable().getSpecs();
    // The slot's parameters have no effect without a hosted plug-in.
    std::erase_if(specs, [](const ParameterSpec& spec) { return spec.section == Section::plugin; });
    const std::vector<Source> sources = getInfo(patch.product).sources;
    for (int change = 0; change < changeCount; ++change) {
        const ParameterSpec& spec = specs[nextInt(static_cast<int>(specs.size()))];
        patch.values[spec.id] =
            spec.fromNormalised(nextOneIn(4) ? static_cast<float>(nextInt(2)) : nextFloat());
        if (const int lane = nextInt(laneCount);
            nextOneIn(12) && std::ssize(patch.pins[lane]) < maxPinsPerLane) {
            const float low = 2.0F * nextFloat() - 1.0F;
            patch.pins.addPin(lane, {static_cast<double>(nextInt(16)), low, low + (1.0F - low) * nextFloat(),
                                     2.0F * nextFloat() - 1.0F});
        }
        if (!spec.isRoutable || !nextOneIn(3))
            continue;
        const int slot = nextInt(routeCount);
        const Route route{sources[nextInt(static_cast<int>(sources.size()))], spec.id};
        patch.disconnectRoute(slot);
        if (!createsRouteCycle(patch.routes, route))
            patch.connectRoute(slot, route, 2.0F * nextFloat() - 1.0F);
    }
}

int getStressFactor() {
    const char* factor = std::getenv("OCTADRIFT_STRESS");
    return factor != nullptr ? std::stoi(factor) : 1;
}

} // namespace octadrift::test
