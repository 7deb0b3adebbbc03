#include "Model/Document.h"
#include "Support/Catch.h"

namespace octadrift::test {

TEST_CASE("The modules that an order omits follow in the default order") {
    const Document document = parseDocument(R"({"product": "fx", "order": [" Reverb", "DRIVE"]})");
    CHECK(document.patch.order[0] == Section::reverb);
    CHECK(document.patch.order[1] == Section::drive);
    CHECK(std::is_sorted(document.patch.order.begin() + 2, document.patch.order.end()));
    CHECK(parseDocument(writeDocument(document)).patch.order == document.patch.order);
    CHECK_THAT(writeDocument({Patch::createInit(Product::fx), {}, {}}), !contains("\"order\""));
}

TEST_CASE("An order with an unknown or repeated module is rejected in a preset and preserved in a state") {
    CHECK_THROWS_WITH(parseDocument(R"({"product": "fx", "order": ["filter"]})"),
                      contains("no module 'filter'"));
    CHECK_THROWS_WITH(parseDocument(R"({"product": "fx", "order": ["delay", "delay"]})"),
                      contains("delay twice"));
    const Document state = parseStateDocument(R"({"order": ["delay", "granular", "drive"]})", Product::fx);
    CHECK(state.patch.order[0] == Section::delay);
    CHECK(state.patch.order[1] == Section::drive);
    CHECK_THAT(writeDocument(state), contains("granular"));
}

} // namespace octadrift::test
