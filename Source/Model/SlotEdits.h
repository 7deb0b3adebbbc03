#pragma once

#include "Model/Document.h"

namespace octadrift {

/// Puts a new instance of `reference` in the slot, with no mappings, and switches the slot on. Routes to the
/// slot stay. In the instrument, a hosted instrument switches the oscillators off.
void choosePlugin(Patch& patch, PresetInfo& info, const PluginReference& reference, bool isHostedInstrument);
/// Empties the slot, and removes the routes to it.
void removePlugin(Patch& patch, PresetInfo& info);

/// Returns the mapping of the hosted parameter `parameterId`, or else a free one. For a lane that is about to
/// be routed, `source` selects a free mapping that no other source moves. Throws a UserError if there is
/// none.
int findMappingIndex(const Patch& patch, const PresetInfo& info, const std::string& parameterId,
                     Source source = Source::none);
/// Maps `index` to a hosted parameter whose position is `value`. Throws a UserError if the slot is empty, or
/// if another mapping has that parameter.
void mapParameter(Patch& patch, PresetInfo& info, int index, const ParameterMapping& mapping, float value);
/// Removes the mapping and the routes to it.
void unmapParameter(Patch& patch, PresetInfo& info, int index);

} // namespace octadrift
