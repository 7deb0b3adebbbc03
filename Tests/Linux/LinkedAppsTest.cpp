#include "Linux/StandaloneWindow.h"
#include "Platform/AtomicFile.h"
#include "Plugin/Links/LinkStorage.h"
#include "Support/Patches.h"

namespace octadrift::test {

TEST_CASE("Two standalone apps follow one edit, and one goes on after the other is killed", "[slow]") {
    StandaloneWindow window;
    const Workspace workspace{.links = {{{LinkStorage::createId(), "Swell"}}}};
    const std::string groupId = workspace.links[0].id;
    window.launch(Document{window.referenceProcessor.getPatch(), {}, workspace});

    const juce::File effectState = StandaloneWindow::getStateFile().getSiblingFile("fx.octadrift");
    writeFile(effectState, writeDocument({makeEffectPatch(), {}, workspace}));
    const TempDirectory directory;
    const VirtualDisplay effectDisplay;
    std::optional<BackgroundProcess> effect(std::in_place, directory,
                                            effectDisplay.getEnvironment() +
                                                quoteShellPath(getArtefactFile("Octadrift FX", "Standalone")),
                                            SIGKILL);
    REQUIRE(waitUntil([&] { return LinkStorage::countMembers(groupId) == 2; }));

    const Param seed = getNoiseParam(Generator::lane1, NoiseKey::seed);
    window.selectGenerator(Generator::lane1, "lane1");
    window.click("lane1_seed");
    window.sendInput("key 4 2 Return");
    CHECK(waitUntil([&] {
        return parseDocument(effectState.loadFileAsString().toStdString()).patch ==
               makeEffectPatch("lane1_seed=42");
    }));

    effect.reset();
    window.click("lane1_seed");
    window.sendInput("key 7 Return");
    CHECK(waitForSavedValue(seed, 7.0F));
}

} // namespace octadrift::test
