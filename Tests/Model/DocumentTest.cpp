#include "Model/Document.h"
#include "Model/Json.h"
#include "Model/ParameterReference.h"
#include "Support/Catch.h"
#include "Support/Patches.h"

#include <fstream>
#include <sstream>

namespace octadrift::test {

TEST_CASE("A document round-trips exactly through writing and parsing") {
    Random random(7);
    for (int iteration = 0; iteration < 40; ++iteration) {
        Document document{iteration % 2 == 0 ? makeInstrumentPatch() : makeEffectPatch(),
                          {"a/b \"\u00e9\"", "Pads", "Try it", {}},
                          {1.25F, "lane2", true, {{74, Param::filterCutoff}}}};
        random.randomisePatch(document.patch, 300);
        CHECK(parseDocument(writeDocument(document)) == document);
    }
}

TEST_CASE("A saved document lists every parameter and stores amounts with their routes") {
    Patch patch = makeInstrumentPatch();
    patch.connectRoute(4, {Source::lane1, Param::filterCutoff}, 0.3F);
    const Json saved = Json::parse(writeDocument({patch, {}, {}}));
    CHECK(saved["format"] == 3);
    CHECK(saved["parameters"].size() == patch.getTable().getSpecs().size() - routeCount);
    CHECK(saved["routes"] ==
          Json::parse(R"([{"slot": 5, "source": "lane1", "target": "filter_cutoff", "amount": 0.3}])"));
}

TEST_CASE("Document parsing accepts a BOM, CRLF, any letter case and values with units") {
    const Patch expected = makeInstrumentPatch(
        "osc1_seed=4217 lane1_kind=simplex lane1_rate=0.25 lane1_cc=7 lane1_cv=on lane1:filter_cutoff:0.3");
    const std::string text = GENERATE(
        R"({"format": 1, "product": "instrument", "parameters": {"osc1_seed": 4217, "lane1_kind": "simplex", "lane1_rate": 0.25,
            "lane1_cc": 7, "lane1_cv": "on"}, "routes": [{"slot": 1, "source": "lane1", "target": "filter_cutoff", "amount": 0.3}]})",
        "\xEF\xBB\xBF{\"Format\": \"1\",\r\n\"PRODUCT\": \"Instrument\", \"Parameters\": {\"OSC1_SEED\": "
        "\"4217\", \"Lane1_Kind\": \"Simplex\",\r\n"
        "\"lane1_rate\": \"0,25 Hz\", \"lane1_cc\": 7.0, \"lane1_cv\": true},\r\n"
        "\"Routes\": [{\"Source\": \"LANE1\", \"Target\": \"Filter_Cutoff\", \"Amount\": \"30%\"}]}\r\n");
    CHECK(parseDocument(text).patch == expected);
    CHECK(parseDocument(text).info.unreadFields.empty());
}

TEST_CASE("Unknown fields from a later format are preserved by a load and a save") {
    const Json saved =
        Json::parse(writeDocument(parseDocument(R"({"format": 4, "product": "fx", "author": {"name": "x"},
        "parameters": {"sparkle": 3, "mix": 0.5}, "workspace": {"theme": "light"},
        "routes": [{"slot": 2, "source": "lane1", "target": "sparkle", "amount": 0.5},
                   {"slot": 3, "source": "lane1", "target": "pan", "amount": 0.25, "curve": "s"}]})")));
    CHECK(saved["format"] == 4);
    CHECK(saved["author"]["name"] == "x");
    CHECK(saved["parameters"]["sparkle"] == 3);
    CHECK(saved["parameters"]["mix"] == 0.5);
    CHECK(saved["workspace"]["theme"] == "light");
    const Json routes = Json::parse(R"([{"slot": 2, "source": "lane1", "target": "sparkle", "amount": 0.5},
        {"slot": 3, "source": "lane1", "target": "pan", "amount": 0.25, "curve": "s"}])");
    CHECK(saved["routes"] == routes);
}

TEST_CASE("An invalid document is rejected with an error that states the cause") {
    const std::string fx = R"({"product": "fx", )";
    const auto [text, expectedMessage] = GENERATE_COPY(table<std::string, const char*>(
        {{"", "unexpected end"},
         {fx + "\n\n oops}", "line 3"},
         {"[]", "not an Octadrift preset"},
         {"{}", "no product"},
         {R"({"product": "organ"})", "instrument or fx"},
         {fx + R"("parameters": []})", "must be an object"},
         {fx + R"("parameters": {"mix": 2}})", "mix cannot be"},
         {fx + R"("parameters": {"mix": null}})", "mix must be"},
         {fx + R"("parameters": {"mix": 1e999}})", "too large"},
         {fx + R"("parameters": {"mix": 1, "MIX": 0}})", "twice"},
         {fx + R"("routes": [{"slot": 33}]})", "1 to 32"},
         {fx + R"("routes": [{"slot": 1}, {"slot": 1}]})", "two routes"},
         {fx + R"("routes": [{"source": "lane1"}]})", "both a source and a target"},
         {fx + R"("routes": [{"source": "lane1", "target": "lane1_morph"}]})", "cycle"},
         {fx + R"("routes": [{"source": "lane1", "target": "levl"}]})", "did you mean level"},
         {fx + "\"x\": " + std::string(32, '[') + std::string(32, ']') + "}", "limit of 32"},
         {fx + std::string(maxDocumentBytes, ' ') + "}", "limit of 64 MB"}}));
    CHECK_THROWS_WITH(parseDocument(text), contains(expectedMessage));
}

TEST_CASE("The file docs/parameters.md matches the generated parameter reference") {
    std::ostringstream page;
    page << std::ifstream(OCTADRIFT_SOURCE_DIR "/docs/parameters.md").rdbuf();
    CHECK(page.str() == generateParameterReference());
}

TEST_CASE("A route without a slot is assigned one that no other route specifies") {
    const Patch patch = parseDocument(R"({"product": "fx", "routes": [
        {"slot": 2, "source": "lane1", "target": "pan"}, {"source": "lane2", "target": "pan"},
        {"source": "lane3", "target": "pan"}, {"slot": 4, "source": "lane4", "target": "pan"}]})")
                            .patch;
    for (const auto& [slot, lane] : {std::pair(1, 0), {2, 1}, {4, 2}, {3, 3}})
        CHECK(patch.routes[slot] == Route{getLaneSource(lane), Param::pan});
}

TEST_CASE("A preset made from a salvaged state omits bypass and invalid fields") {
    const Document state = parseStateDocument(
        R"({"parameters": {"bypass": "on", "mix": null, "pan": 0.5}, "routes": [{"source": "x", "target": "pan"}]})",
        Product::fx);
    CHECK(parseDocument(writeDocument(toPresetDocument(state))).patch == makeEffectPatch("pan=0.5"));
}

TEST_CASE("A duplicate route on one slot is not activated when the first is removed") {
    Document document = parseStateDocument(R"({"product": "fx", "routes": [
        {"slot": 1, "source": "lane1", "target": "pan", "amount": 0.5},
        {"slot": 1, "source": "lane2", "target": "level", "amount": 0.5}]})",
                                           Product::fx);
    CHECK_THAT(writeDocument(document), contains("\"lane2\""));
    document.patch.disconnectRoute(0);
    CHECK(parseStateDocument(writeDocument(document), Product::fx).patch == Patch::createInit(Product::fx));
}

TEST_CASE(
    "Macro names, mutes, the A/B version and Vary settings are saved and a preset keeps only the first two") {
    Document document{makeEffectPatch("lane1:pan:0.5 lane2:level:0.1"), {}, {}};
    document.patch.mutedRoutes.set(1);
    document.info.macroNames = {"", "Gr\u00f6\u00dfe", "", "4"};
    document.workspace.versions = {true, writeDocument({makeEffectPatch("mix=0.5"), {}, {}})};
    document.workspace.vary = {0.5F, {toSection(getLaneGenerator(1)), Section::reverb}};
    CHECK(parseStateDocument(writeDocument(document), Product::fx) == document);
    CHECK(parseDocument(writeDocument(toPresetDocument(document))) ==
          Document{document.patch, document.info, {}});
    CHECK_THROWS_WITH(parseDocument(R"({"product": "fx", "macros": ["a", "b", "c", "d", "e"]})"),
                      contains("limit is 4"));
    CHECK_THROWS_WITH(parseDocument(R"({"product": "fx", "routes": [{"muted": "maybe"}]})"),
                      contains("true or false"));
}

} // namespace octadrift::test
