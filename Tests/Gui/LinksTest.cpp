
#include "Plugin/Links/LinkStorage.h"
#include "Support/Catch.h"
#include "Support/Menus.h"
#include "Support/Patches.h"
#include "Support/PresetActions.h"
#include "Support/Wait.h"

namespace octadrift::test {

namespace {

constexpr Param linkedSeed = getNoiseParam(Generator::lane1, NoiseKey::seed);

/// An instrument and an effect whose first lanes are linked, at seed 5.
struct LinkedPair {
    LinkedPair() {
        REQUIRE(first.getSession().links.createGroup(0, "Swell"));
        exchangeEdits();
        chooseMenuItem(second.getSession().links.createMenu(0), "Swell");
        exchangeEdits();
        REQUIRE(getSeeds() == std::pair(5.0F, 5.0F));
    }

    /// Runs each instance's timer twice.
    void exchangeEdits() {
        for (EditorFixture* fixture : {&first, &second, &first, &second})
            fixture->processor.flushHostNotifications();
    }
    [[nodiscard]] std::pair<float, float> getSeeds() const {
        return {first.processor.getValue(linkedSeed), second.processor.getValue(linkedSeed)};
    }

    UserPresetCleanup cleanup;
    EditorFixture first{makeInstrumentPatch("lane1_seed=5")}, second{makeEffectPatch()};
};

} // namespace

TEST_CASE("Job 28: eight tracks join a group, each with its own variant, and follow one edit") {
    const UserPresetCleanup cleanup;
    std::vector<std::unique_ptr<EditorFixture>> tracks;
    tracks.push_back(
        std::make_unique<EditorFixture>(makeInstrumentPatch("lane1_seed=5 lane1_rate=3 lane1@4:0:1")));
    chooseMenuItem(tracks[0]->getSession().links.createMenu(0), "New group");
    confirmDialog(*tracks[0], "New group", "Swell");

    tracks[0]->processor.flushHostNotifications();
    const std::string ownEdits = " lane6_depth=0.5 lane6_variation=0.3 lane6_cc=74 lane6:pan:0.2 ";
    while (tracks.size() < 8) {
        EditorFixture& track =
            *tracks.emplace_back(std::make_unique<EditorFixture>(makeEffectPatch(ownEdits)));
        chooseMenuItem(track.getSession().links.createMenu(5), "Swell");
        track.processor.flushHostNotifications();
    }
    CHECK(waitUntil([&] { return tracks[0]->getSession().links.getReachedLaneCount(0) == 7; }));

    tracks[0]->getSession().documentEditor.editPatch([](Patch& patch) {
        applyPatchEdits(patch, "lane1_sparsity=0.5 lane1@8:1 lane1_depth=0.1 lane1_cc=1");
    });
    for (int index = 0; index < 8; ++index) {
        Processor& processor = tracks[index]->processor;
        processor.flushHostNotifications();
        if (index > 0)
            CHECK(processor.getPatch() ==
                  makeEffectPatch(
                      ownEdits +
                      "lane6_seed=5 lane6_rate=3 lane6@4:0:1 lane6_sparsity=0.5 lane6@8:1 lane6_variant=" +
                      std::to_string(index)));
    }
    // The host is told, so that it saves the change.
    const HostListener& host = tracks[7]->hostListener;
    CHECK(
        (host.nonParameterChanges >= 2 && host.gestureBegins > 0 && host.gestureBegins == host.gestureEnds));
}

TEST_CASE("Joining a group is one undo step, and changes no other lane") {
    LinkedPair pair;
    const Patch expected = pair.first.processor.getPatch();
    pair.second.getSession().documentEditor.undo();
    pair.exchangeEdits();
    CHECK(pair.second.processor.getPatch() == makeEffectPatch());
    CHECK(!pair.second.processor.getDocument().workspace.links[0].isLinked());
    CHECK(pair.first.processor.getPatch() == expected);
}

TEST_CASE("A drag travels while it lasts, and so does its undo") {
    LinkedPair pair;
    DocumentEditor& editor = pair.first.getSession().documentEditor;
    editor.beginGesture(linkedSeed);
    editor.setGestureValue(6.0F);
    pair.exchangeEdits();
    CHECK(pair.getSeeds() == std::pair(6.0F, 6.0F));
    editor.endGesture();
    editor.undo();
    pair.exchangeEdits();
    CHECK(pair.getSeeds() == std::pair(5.0F, 5.0F));
}

TEST_CASE("Automation, a restored state, a preset and a switch of version do not travel") {
    LinkedPair pair;
    DocumentEditor& editor = pair.first.getSession().documentEditor;
    const Patch expected = pair.second.processor.getPatch();
    bool staysLinked = true;
    SECTION("automation, also under a later edit of another value") {
        pair.first.processor.getHostParameter(linkedSeed).setValue(0.5F);
        editor.setParameter(getLaneParam(0, LaneKey::depth), 0.5F);
    }
    SECTION("a restored state") {
        Document document = pair.first.processor.getDocument();
        applyPatchEdits(document.patch, "lane1_seed=9 lane1@4:1");
        restoreProcessorState(pair.first.processor, writeDocument(document));
    }
    SECTION("a preset") {
        editor.loadPreset(getFactoryPreset("Slow Tide"));
        editor.setParameter(linkedSeed, 9.0F);
        staysLinked = false;
    }
    SECTION("a switch of version") {
        editor.switchVersion();
        pair.first.processor.getHostParameter(linkedSeed).setValue(0.5F);
        editor.switchVersion();
        editor.switchVersion();
    }
    pair.exchangeEdits();
    CHECK(pair.getSeeds().first != 5.0F);
    CHECK(pair.second.processor.getPatch() == expected);
    CHECK(pair.first.processor.getDocument().workspace.links[0].isLinked() == staysLinked);
}

TEST_CASE("A song that opens takes no earlier edit from its group, and follows later ones") {
    LinkedPair pair;
    const std::string song = saveProcessorState(pair.second.processor);
    pair.first.getSession().documentEditor.setParameter(linkedSeed, 6.0F);
    pair.exchangeEdits();
    restoreProcessorState(pair.second.processor, song);
    pair.exchangeEdits();
    CHECK(pair.getSeeds() == std::pair(6.0F, 5.0F));
    pair.first.getSession().documentEditor.setParameter(linkedSeed, 7.0F);
    pair.exchangeEdits();
    CHECK(pair.getSeeds() == std::pair(7.0F, 7.0F));
}

TEST_CASE("Two edits at once settle on one value, and those of different settings are both kept") {
    LinkedPair pair;
    pair.first.getSession().documentEditor.editPatch(
        [](Patch& patch) { applyPatchEdits(patch, "lane1_seed=6 lane1_rate=7"); });
    pair.second.getSession().documentEditor.editPatch(
        [](Patch& patch) { applyPatchEdits(patch, "lane1_seed=8 lane1@4:1"); });
    pair.exchangeEdits();
    const LaneFields expected = readLaneFields(makeEffectPatch("lane1_seed=8 lane1_rate=7 lane1@4:1"), 0);
    CHECK(readLaneFields(pair.first.processor.getPatch(), 0) == expected);
    CHECK(readLaneFields(pair.second.processor.getPatch(), 0) == expected);
}

TEST_CASE("An edit waits until a bounce has ended") {
    LinkedPair pair;
    pair.second.processor.setNonRealtime(true);
    pair.first.getSession().documentEditor.setParameter(linkedSeed, 6.0F);
    pair.exchangeEdits();
    CHECK(pair.getSeeds() == std::pair(6.0F, 5.0F));
    pair.second.processor.setNonRealtime(false);
    pair.exchangeEdits();
    CHECK(pair.getSeeds() == std::pair(6.0F, 6.0F));
}

TEST_CASE("Two groups of the same name do not meet") {
    LinkedPair pair;
    REQUIRE(pair.second.getSession().links.createGroup(0, "Swell"));
    pair.first.getSession().documentEditor.setParameter(linkedSeed, 6.0F);
    pair.exchangeEdits();
    CHECK(pair.getSeeds() == std::pair(6.0F, 5.0F));
}

TEST_CASE("Deleted, damaged or unwritable storage changes no sound") {
    LinkedPair pair;
    const juce::File directory = getUserDirectory().getChildFile("Links");
    const juce::File group = directory.getChildFile(pair.first.processor.getDocument().workspace.links[0].id);
    DocumentEditor& editor = pair.first.getSession().documentEditor;
    SECTION("deleted or damaged, it carries the next edit") {
        REQUIRE(directory.deleteRecursively());
        if (GENERATE(false, true)) {
            REQUIRE(group.createDirectory());
            for (const char* name : {"../revision", "rate.edit", "pins.edit", "depth.edit", "1-a.member"})
                group.getChildFile(name).replaceWithText(juce::String::repeatedString("0", 32) + "1 nan 2 x");
        }
        const Patch expected = pair.second.processor.getPatch();
        editor.setParameter(linkedSeed, 6.0F);
        pair.exchangeEdits();
        CHECK(pair.getSeeds() == std::pair(6.0F, 6.0F));
        editor.undo();
        pair.exchangeEdits();
        CHECK(pair.second.processor.getPatch() == expected);
    }
    SECTION("unwritable, the edit stays in its own instance, with one error") {
        REQUIRE((directory.deleteRecursively() && directory.create()));
        editor.setParameter(linkedSeed, 6.0F);
        CHECK_THROWS_WITH(pair.exchangeEdits(), contains("linked lanes need this directory"));
        pair.exchangeEdits();
        CHECK(pair.getSeeds() == std::pair(6.0F, 5.0F));
    }
}

TEST_CASE("A lane of a process that has ended is not counted or joined") {
    const LinkedPair pair;
    const std::string groupId = pair.first.processor.getDocument().workspace.links[0].id;
    const juce::File group = getUserDirectory().getChildFile("Links/" + groupId);
    // No system gives a process so large an ID.
    const juce::File staleFile = group.getChildFile("999999999-a.member");
    REQUIRE(group.findChildFiles(juce::File::findFiles, false, "*.member")[0].copyFileTo(staleFile));
    CHECK(LinkStorage::listMembers(groupId).size() == 2);
    CHECK(!staleFile.exists());
}

TEST_CASE("A link whose ID could name another directory is not read") {
    const Document document = parseDocument(
        toJuce(writeDocument({makeEffectPatch(), {}, {.links = {{{std::string(32, 'a'), "Swell"}}}}}))
            .replace(juce::String::repeatedString("a", 32), "../Presets")
            .toStdString());
    CHECK(!document.workspace.links[0].isLinked());
    CHECK_THAT(document.info.unreadFields.at(0).reason, contains("32 hexadecimal digits"));
}

} // namespace octadrift::test
