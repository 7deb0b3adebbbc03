#include "Model/EditState.h"

#include "Model/Json.h"
#include "Model/SongSettings.h"

namespace octadrift {

EditState EditState::fromDocument(const Document& document) {
    EditState state{document.patch,
                    document.info,
                    {},
                    document.workspace.versions,
                    document.workspace.overrides.value_or(PresetOverrides{}),
                    document.workspace.links};
    if (!document.workspace.isEdited)
        state.markSaved(document.info);
    return state;
}

Document EditState::toDocument(Workspace workspace) const {
    workspace.isEdited = isEdited();
    workspace.versions = versions;
    workspace.links = links;
    workspace.overrides = hasTuningOrMpeSetup(patch) ? std::optional(overrides) : std::nullopt;
    return {patch, info, std::move(workspace)};
}

bool EditState::isEditedSince(const Baseline& reference) const {
    return info.macroNames != reference.macroNames || info.plugin != reference.plugin ||
           patch != withSongSettings(reference.patch, patch);
}

void EditState::markSaved(const PresetInfo& savedInfo) {
    info.name = savedInfo.name;
    info.category = savedInfo.category;
    info.description = savedInfo.description;
    info.tags = savedInfo.tags;
    baseline = Baseline{extractPreset(*this).patch, info.macroNames, info.plugin};
}

void EditState::renamePreset(const std::string& oldName, const std::string& newName) {
    if (info.name == oldName)
        info.name = newName;
    if (!versions.inactiveDocument.contains(
            Json(oldName).dump(-1, ' ', false, Json::error_handler_t::replace)))
        return;
    Json other = Json::parse(versions.inactiveDocument);
    if (const auto name = other.find("name"); name != other.end() && *name == oldName) {
        *name = newName;
        versions.inactiveDocument = writeDocumentJson(other);
    }
}

std::string EditState::serialiseVersion() const {
    Document version = extractPreset(*this);
    version.workspace.isEdited = isEdited();
    version.info.plugin.reset();
    return writeDocument(version);
}

void EditState::switchVersion() {
    Versions nextVersions{!versions.isBActive, serialiseVersion(), info.plugin};
    if (versions.inactiveDocument.empty()) {
        // The running instance stays in the slot, so that the first switch is silent.
        versions = {.inactiveDocument = nextVersions.inactiveDocument, .inactivePlugin = info.plugin};
        nextVersions.inactivePlugin = info.plugin.transform(&SlotContent::clone);
    }
    const Document next = parseStateDocument(versions.inactiveDocument, patch.product);
    info.plugin.reset();
    applyPreset(*this, next);
    setSlotContent(patch, info, versions.inactivePlugin);
    markSaved(next.info);
    if (next.workspace.isEdited)
        baseline.reset();
    versions = std::move(nextVersions);
}

void EditState::copyToOtherVersion() {
    versions.inactiveDocument = serialiseVersion();
    versions.inactivePlugin = info.plugin.transform(&SlotContent::clone);
}

} // namespace octadrift
