#pragma once

#include "Model/ParameterTable.h"
#include "Model/Pins.h"
#include "Model/RackOrder.h"
#include "Model/Route.h"
#include "Model/ScalaTuning.h"
#include "Model/SlotContent.h"
#include "Noise/Settings.h"

#include <bitset>
#include <cassert>

namespace octadrift {

/// The value of every parameter, in its real unit. A choice is stored as its index.
class ParameterValues {
public:
    float& operator[](Param id) {
        assert(id < Param::count);
        return values[toIndex(id)];
    }
    float operator[](Param id) const {
        assert(id < Param::count);
        return values[toIndex(id)];
    }

    /// Returns an integer, choice or switch parameter, truncated and cast to T.
    template <typename T>
    [[nodiscard]] T as(Param id) const {
        return static_cast<T>(static_cast<int>((*this)[id]));
    }

    bool operator==(const ParameterValues&) const = default;

private:
    std::array<float, paramCount> values{};
};

/// Reads the noise settings of `generator` from ParameterValues or ModulatedValues.
template <typename Reader>
NoiseSettings readNoiseSettings(const Reader& values, Generator generator) {
    const auto getParam = [generator](NoiseKey key) { return getNoiseParam(generator, key); };
    return {.seed = values.template as<std::uint32_t>(getParam(NoiseKey::seed)),
            .kind = values.template as<Kind>(getParam(NoiseKey::kind)),
            .curve = values.template as<Curve>(getParam(NoiseKey::curve)),
            .fractal = values.template as<Fractal>(getParam(NoiseKey::fractal)),
            .octaves = values[getParam(NoiseKey::octaves)],
            .lacunarity = values[getParam(NoiseKey::lacunarity)],
            .persistence = values[getParam(NoiseKey::persistence)],
            .spread = values[getParam(NoiseKey::spread)],
            .row = values[getParam(NoiseKey::morph)] * morphRows};
}

/// Calls `visit` with each Param whose value differs between `from` and `to`.
template <typename Visitor>
void forEachChange(const ParameterValues& from, const ParameterValues& to, Visitor visit) {
    for (int index = 0; index < paramCount; ++index)
        if (const auto id = static_cast<Param>(index); from[id] != to[id])
            visit(id);
}

/// All state that determines the sound. Contains no pointers, so the audio thread can copy it without
/// allocating.
struct Patch {
    Product product = Product::instrument;
    ParameterValues values;
    Routes routes;
    Pins pins{};
    std::optional<KeyPitches> tuning{}; ///< Computed from the document's ScalaTuning.
    std::bitset<routeCount> mutedRoutes{};
    RackOrder order = rackSections;
    MappingKeys mappingKeys{}; ///< Computed from the document's SlotContent.

    static Patch createInit(Product product);

    bool operator==(const Patch&) const = default;
    [[nodiscard]] const ParameterTable& getTable() const { return ParameterTable::forProduct(product); }

    /// Throws a UserError if the target is not routable or the route would create a cycle.
    void connectRoute(int slot, Route route, float amount);
    void connectRoute(Route route, float amount) { connectRoute(findFreeSlot(), route, amount); }
    void disconnectRoute(int slot);
    void disconnectRoutesTo(Param target);
    void disconnectRoutesTo(Section section);
    /// True if a route has this target, even a muted one.
    [[nodiscard]] bool isRouted(Param target) const;
    /// Sets the section's `enableParam` to its minimum, and removes the routes that could raise it.
    void disableSection(Section section);
    /// Returns the amount of the route in `slot`, or 0 while the route is muted.
    [[nodiscard]] float getRouteAmount(int slot) const {
        return mutedRoutes[slot] ? 0.0F : values[getAmountParam(slot)];
    }
    /// Returns the first unused route slot. Throws a UserError if all are in use.
    [[nodiscard]] int findFreeSlot() const;

    /// False if the section's `enableParam` is at its minimum and no route targets that parameter.
    [[nodiscard]] bool isSectionEnabled(Section section) const;
    /// True if `source` outputs both negative and positive values.
    [[nodiscard]] bool isBipolar(Source source) const;
    /// Returns the pitch of MIDI note `key` as a fractional 12-TET note number, or nullopt if the key is
    /// unmapped.
    [[nodiscard]] std::optional<float> getKeyPitch(int key) const {
        return tuning && key >= 0 && key < 128 ? (*tuning)[key] : static_cast<float>(key);
    }
    /// Adds `offset` to every seed, modulo `seedCount`.
    void shiftSeeds(int offset);
};

} // namespace octadrift
