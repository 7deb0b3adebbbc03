#pragma once

#include "Model/Param.h"

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace octadrift {

/// Identifies a plug-in among those installed. It holds no path.
struct PluginReference {
    std::string format; ///< "VST3", "LV2" or "AU".
    std::string id;
    std::string name; ///< For messages, and to decide which files to scan first.

    bool operator==(const PluginReference&) const = default;
};

/// The hosted parameter that one of `plugin_param1` to `plugin_param16` moves.
struct ParameterMapping {
    std::string id; ///< Empty if there is no mapping.
    std::string name;

    bool operator==(const ParameterMapping&) const = default;
};

/// The saved state of one instance of a plug-in, as Base64. Copies share the text and compare equal, so an
/// undo step that restores a plug-in finds the state that it had when it was unloaded. Any thread may use it.
class SharedPluginState {
public:
    explicit SharedPluginState(std::string text = {}) { setText(std::move(text)); }

    [[nodiscard]] std::shared_ptr<const std::string> getText() const;
    /// Replaces the text of every copy.
    void setText(std::string text) const;

    bool operator==(const SharedPluginState&) const = default;

private:
    struct Storage {
        std::mutex lock;
        std::shared_ptr<const std::string> text;
    };

    std::shared_ptr<Storage> storage = std::make_shared<Storage>();
};

/// What a document stores about its hosted plug-in.
struct SlotContent {
    PluginReference reference;
    /// Another `state` object means another instance of the plug-in.
    SharedPluginState state{std::string()};
    std::array<ParameterMapping, mappingCount> mappings{};
    bool cameWithPreset = false;     ///< It is removed when the next preset loads.
    std::string unknownFieldsJson{}; ///< The fields of a later version, as a JSON object, or empty.

    /// Returns the content for a separate instance, which starts from the same state.
    [[nodiscard]] SlotContent clone() const;

    bool operator==(const SlotContent&) const = default;
};

/// True if both slots are empty, or hold the same instance of a plug-in.
inline bool isSameInstance(const std::optional<SlotContent>& first,
                           const std::optional<SlotContent>& second) {
    return first && second ? first->state == second->state : !first && !second;
}

/// For each mapping, a hash that identifies the plug-in and its parameter, or 0. The audio thread reads these
/// in place of strings.
using MappingKeys = std::array<std::uint64_t, mappingCount>;

std::uint64_t computeMappingKey(const PluginReference& reference, const std::string& parameterId);
MappingKeys computeMappingKeys(const std::optional<SlotContent>& content);

} // namespace octadrift
