#pragma once

#include "Model/Json.h"
#include "Model/SlotContent.h"

namespace octadrift {

/// Parses a document's "plugin" field. Throws a UserError that names the invalid field.
SlotContent parseSlotContent(Json object);
Json serialiseSlotContent(const SlotContent& content);

} // namespace octadrift
