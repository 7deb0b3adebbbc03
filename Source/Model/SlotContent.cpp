#include "Model/SlotContent.h"

namespace octadrift {

std::shared_ptr<const std::string> SharedPluginState::getText() const {
    const std::scoped_lock lock(storage->lock);
    return storage->text;
}

void SharedPluginState::setText(std::string text) const {
    const std::scoped_lock lock(storage->lock);
    storage->text = std::make_shared<const std::string>(std::move(text));
}

SlotContent SlotContent::clone() const {
    SlotContent copy = *this;
    copy.state = SharedPluginState(*state.getText());
    return copy;
}

std::uint64_t computeMappingKey(const PluginReference& reference, const std::string& parameterId) {
    if (parameterId.empty())
        return 0;
    return std::hash<std::string>()(reference.id + '\n' + parameterId) | 1U;
}

MappingKeys computeMappingKeys(const std::optional<SlotContent>& content) {
    MappingKeys keys{};
    if (content)
        for (int index = 0; index < mappingCount; ++index)
            keys[index] = computeMappingKey(content->reference, content->mappings[index].id);
    return keys;
}

} // namespace octadrift
