#pragma once

#include "Platform/JuceVersions.h"

#include <stdexcept>

namespace octadrift::test {

/// Runs the enabled item of `menu` or its submenus whose text starts with `prefix`. Throws if there is none.
inline void chooseMenuItem(const juce::PopupMenu& menu, const juce::String& prefix) {
    for (juce::PopupMenu::MenuItemIterator items(menu, true); items.next();)
        if (const juce::PopupMenu::Item& item = items.getItem();
            item.isEnabled && item.text.startsWith(prefix))
            return item.action();
    throw std::runtime_error("the menu has no enabled item " + prefix.toStdString());
}

} // namespace octadrift::test
