#include "Hosts/Ardour.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/PresetActions.h"
#include "Support/Wait.h"

namespace octadrift::test {

TEST_CASE("In Ardour, eight linked instances follow one edit, and bounce the same without the links' storage",
          "[slow]") {
    const UserPresetCleanup cleanup;
    setEnvironmentVariable("OCTADRIFT_HOME", getUserDirectory().getFullPathName());
    EditorFixture fixture(makeEffectPatch());
    REQUIRE(fixture.getSession().links.createGroup(0, "Swell"));
    fixture.processor.flushHostNotifications();
    const Workspace workspace{.links = fixture.processor.getDocument().workspace.links};

    const Ardour ardour({"VST3", "LV2"});
    INFO(ardour.runCommand("/usr/bin/ardour*-lua '" OCTADRIFT_SOURCE_DIR
                           "/Tests/Hosts/tracks.lua' \"$PWD/song\" || true"));
    const juce::File songFile = ardour.homeDirectory / "song/song.ardour";
    const std::unique_ptr<juce::XmlElement> song = juce::parseXML(songFile);
    REQUIRE(song != nullptr);
    std::map<std::string, Patch> patches; // By track name.
    for (const juce::XmlElement* track : song->getChildByName("Routes")->getChildIterator()) {
        const std::string name = track->getStringAttribute("name").toStdString();
        const std::string edits = " output=-20 lane1:pan:1 lane1_variation=0.5 lane1_variant=" + name;
        for (juce::XmlElement* plugin : track->getChildWithTagNameIterator("Processor")) {
            if (!plugin->hasAttribute("unique-id"))
                continue;
            patches[name] = plugin->getStringAttribute("name") == "Octadrift"
                                ? makeInstrumentPatch("notes=scale" + edits)
                                : makeEffectPatch("bed_level=0" + edits);
            ardour.replacePluginState(*plugin, {patches[name], {}, workspace});
        }
    }
    REQUIRE(patches.size() == 8);
    disconnectHardwarePorts(*song);
    addSessionRange(*song, 2.0);
    song->writeTo(songFile);

    const std::string edits = "lane1_seed=42 lane1_rate=5 lane1@2:0:1";
    ardour.reopenAndSave([&] {
        CHECK(waitUntil([&] { return fixture.getSession().links.getReachedLaneCount(0) == 8; }));
        fixture.getSession().documentEditor.editPatch([&](Patch& patch) { applyPatchEdits(patch, edits); });
        fixture.processor.flushHostNotifications();
    });
    const std::map<std::string, std::string> states = ardour.readPluginStates();
    for (auto& [name, patch] : patches) {
        INFO("track " << name);
        applyPatchEdits(patch, edits);
        const Document saved = parseSavedState(states.at(name), patch.product);
        CHECK(saved.patch == patch);
        CHECK(saved.workspace.links == workspace.links);
    }

    const Samples expected = ardour.bounce().channels[0];
    CHECK(measureRmsDb(expected) > -50.0);
    REQUIRE(getUserDirectory().getChildFile("Links").deleteRecursively());
    CHECK(computeResidualDb(ardour.bounce().channels[0], expected) < -80.0);
}

} // namespace octadrift::test
