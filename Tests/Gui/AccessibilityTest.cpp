#include "Support/Catch.h"
#include "Support/EditorPages.h"
#include "Support/MessageLoop.h"

#include <set>

namespace octadrift::test {

namespace {

/// An editor in a native window, without which JUCE builds no accessibility tree.
struct AccessibleEditor : EditorFixture {
    explicit AccessibleEditor(const Patch& patch) : EditorFixture(patch) {
        ignoreXErrors();
        editor->addToDesktop(0);
        editor->setVisible(true);
        getSession().refresh();
    }

    /// Returns every element that a screen reader can reach.
    [[nodiscard]] std::vector<juce::AccessibilityHandler*> listElements() const {
        std::vector<juce::AccessibilityHandler*> elements{editor->getAccessibilityHandler()};
        for (std::size_t index = 0; index < elements.size(); ++index)
            for (juce::AccessibilityHandler* child : elements[index]->getChildren())
                if (std::ranges::count(elements, child) == 0)
                    elements.push_back(child);
        return elements;
    }

    [[nodiscard]] juce::AccessibilityHandler& findElement(const juce::String& titlePrefix) const {
        for (juce::AccessibilityHandler* element : listElements())
            if (element->getTitle().startsWith(titlePrefix))
                return *element;
        throw std::runtime_error("no element is named " + titlePrefix.toStdString());
    }
};

/// True if the user can operate `component` itself. A list's rows are its controls, and a picture repeats
/// knobs.
bool isOperable(juce::Component& component, juce::AccessibilityRole role) {
    const bool isContainer = dynamic_cast<EditorContent*>(&component) != nullptr ||
                             dynamic_cast<juce::DragAndDropContainer*>(&component) != nullptr ||
                             dynamic_cast<Editor*>(&component) != nullptr ||
                             dynamic_cast<juce::ListBox*>(&component) != nullptr;
    return (component.getWantsKeyboardFocus() && !isContainer) || role == juce::AccessibilityRole::listItem ||
           dynamic_cast<PinElement*>(&component) != nullptr;
}

/// Checks each operable element, and adds its role to `roles`.
void checkElements(const AccessibleEditor& fixture, std::set<juce::AccessibilityRole>& roles) {
    for (juce::AccessibilityHandler* element : fixture.listElements()) {
        juce::Component& component = element->getComponent();
        if (!isOperable(component, element->getRole()))
            continue;
        INFO(typeid(component).name() << ": " << element->getTitle());
        roles.insert(element->getRole());
        const juce::AccessibilityValueInterface* value = element->getValueInterface();
        // A text field is read and edited through its text interface. A row's value is whether it is
        // selected.
        const bool isTextField = element->getTextInterface() != nullptr;
        CHECK(element->getTitle().isNotEmpty());
        CHECK(element->getRole() != juce::AccessibilityRole::unspecified);
        CHECK((isTextField || element->getCurrentState().isSelectable() ||
               (value != nullptr && value->getCurrentValueAsString().isNotEmpty())));
        CHECK((isTextField || element->getActions().contains(juce::AccessibilityActionType::press)));
    }
}

} // namespace

TEST_CASE("Accessibility tree", "[.]") {
    AccessibleEditor fixture(makeCrowdedPatch(GENERATE(Product::instrument, Product::fx)));
    std::set<juce::AccessibilityRole> roles;
    forEachEditorPage(fixture, [&] { checkElements(fixture, roles); });
    for (const char* name : {"presets", "save", "export"}) {
        fixture.editor->getContent().showByName(name);
        fixture.getSession().refresh();
        checkElements(fixture, roles);
        fixture.editor->getContent().closeDialog();
    }
    using enum juce::AccessibilityRole;
    CHECK(roles ==
          std::set{button, toggleButton, radioButton, comboBox, slider, editableText, listItem, group});
}

TEST_CASE("Accessibility actions", "[.]") {
    const AccessibleEditor fixture(
        makeEffectPatch("filter_type=lowpass lane1:pan:0.5 lane2:filter_cutoff:0.1 lane1@16:0.5"));
    juce::AccessibilityValueInterface& pin = *fixture.findElement("Pin 1").getValueInterface();
    CHECK(pin.getCurrentValueAsString() == "Bar 5   50%");
    pin.setValueAsString("3 -20 40");
    CHECK(fixture.processor.getPatch().pins.copyLanePins(0) == std::vector<Pin>{{8.0, -0.2F, 0.4F, 0.0F}});
    CHECK(fixture.findElement("Filter cutoff").getHelp().endsWith("Moved by Lane 2."));

    juce::AccessibilityHandler& tab = *findComponent(*fixture.editor, "lane2").getAccessibilityHandler();
    CHECK_FALSE(tab.getCurrentState().isChecked());
    tab.getActions().invoke(juce::AccessibilityActionType::press);
    CHECK(tab.getCurrentState().isChecked());
}

TEST_CASE("Every control, tab, route, pin and browser row has a name, a role, a value and an action",
          "[slow]") {
    runWithDisplay("Accessibility tree");
}

TEST_CASE("A screen reader can select a tab, read and move a pin, and hear which sources move a knob",
          "[slow]") {
    runWithDisplay("Accessibility actions");
}

} // namespace octadrift::test
