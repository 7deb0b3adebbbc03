#include "Hosting/PluginCatalog.h"
#include "Support/Programs.h"
#include "Support/SlotFixture.h"

namespace octadrift::test {

namespace {

/// Puts the working probe and the two faulty ones on VST3_PATH, with an empty cache.
struct FaultyProbesFixture {
    FaultyProbesFixture() { setPath(getBuildFile("Tests/Probe")); }
    ~FaultyProbesFixture() { setPath(getBuildFile("Tests/Probe/working")); }
    FaultyProbesFixture(const FaultyProbesFixture&) = delete;
    FaultyProbesFixture& operator=(const FaultyProbesFixture&) = delete;

    static void setPath(const juce::File& directory) {
        setEnvironmentVariable("VST3_PATH", directory.getFullPathName());
        getUserDirectory().getChildFile("Plug-ins").deleteRecursively();
    }
};

std::string findScanError(const PluginCatalog& catalog, const std::string& fileName) {
    for (const ScanResult& failure : catalog.failures)
        if (failure.source.location.contains(fileName))
            return failure.error;
    return "none";
}

} // namespace

TEST_CASE_METHOD(FaultyProbesFixture,
                 "A plug-in that crashes or hangs in a scan is listed as failed, and the result is cached",
                 "[slow]") {
    const PluginCatalog catalog = scanPlugins({.timeout = std::chrono::seconds(15)}, [](double) {});
    CHECK(findScanError(catalog, "Crashing") == "the scan crashed");
    CHECK(findScanError(catalog, "Hanging") == "the scan timed out");
    const auto synth =
        std::ranges::find(catalog.plugins, ProbeModule::getReference(true), &InstalledPlugin::reference);
    REQUIRE(synth != catalog.plugins.end());
    CHECK((synth->isInstrument && synth->vendor == "Test Vendor"));

    // Only a scan reports progress.
    int progressCount = 0;
    const PluginCatalog cached = scanPlugins({}, [&progressCount](double) { ++progressCount; });
    CHECK(progressCount == 0);
    CHECK(cached.plugins.size() == catalog.plugins.size());
    CHECK(findScanError(cached, "Hanging") == "the scan timed out");
}

TEST_CASE_METHOD(FaultyProbesFixture,
                 "A search by ID scans the likely file first, and a hanging scan can be cancelled") {
    CHECK(requirePlugin(ProbeModule::getReference(), [](double) {}).location.contains("SlotProbe"));
    CHECK_THAT(getUserDirectory().getChildFile("Plug-ins/catalog.json").loadFileAsString().toStdString(),
               !contains("Hanging"));

    int progressCount = 0;
    const auto cancelLater = [&progressCount](double) {
        if (++progressCount > 10)
            throw UserError("cancelled");
    };
    CHECK_THROWS_WITH(requirePlugin({"VST3", "0", "Hanging"}, cancelLater), "cancelled");
    CHECK_THAT(getUserDirectory().getChildFile("Plug-ins/catalog.json").loadFileAsString().toStdString(),
               !contains("Hanging"));
}

TEST_CASE("A changed file is scanned again, and a corrupt cache is ignored") {
    const TempDirectory directory;
    FaultyProbesFixture::setPath(directory.path);
    REQUIRE(getBuildFile("Tests/Probe/working").copyDirectoryTo(directory.path));
    const PluginReference reference = ProbeModule::getReference();
    requirePlugin(reference, [](double) {});
    CHECK(findPluginWithoutScan(reference));
    for (const juce::File& file : directory.path.findChildFiles(juce::File::findFiles, true))
        REQUIRE(file.setLastModificationTime(juce::Time(2020, 0, 1, 0, 0)));
    CHECK_FALSE(findPluginWithoutScan(reference));
    REQUIRE(getUserDirectory().getChildFile("Plug-ins/catalog.json").replaceWithText("[{\"format\": 3"));
    CHECK(requirePlugin(reference, [](double) {}).reference == reference);
    FaultyProbesFixture::setPath(getBuildFile("Tests/Probe/working"));
}

} // namespace octadrift::test
