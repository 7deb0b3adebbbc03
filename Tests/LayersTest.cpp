#include "Support/Catch.h"

#include <filesystem>
#include <fstream>
#include <regex>

TEST_CASE("Each layer includes only lower layers and the lowest four never include JUCE") {
    const std::vector<std::string> layers{"Noise",   "Dsp",     "Model",  "Engine", "Platform", "Presets",
                                          "Hosting", "Offline", "Plugin", "Gui",    "Apps"};
    const std::regex includePattern(R"(#include [<"]([^/>"]+))");
    const std::filesystem::path sourceDirectory = OCTADRIFT_SOURCE_DIR "/Source";
    int includeCount = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceDirectory)) {
        if (entry.path().extension() != ".cpp" && entry.path().extension() != ".h")
            continue;
        const auto fileLayer = std::find(layers.begin(), layers.end(),
                                         entry.path().lexically_relative(sourceDirectory).begin()->string());
        REQUIRE(fileLayer != layers.end());
        std::ifstream file(entry.path());
        std::smatch match;
        for (std::string line; std::getline(file, line);) {
            if (!line.starts_with('#') || !std::regex_search(line, match, includePattern))
                continue;
            INFO(entry.path().string() << ": " << line);
            ++includeCount;
            CHECK(std::find(fileLayer + 1, layers.end(), match[1]) == layers.end());
            CHECK((fileLayer - layers.begin() >= 4 || !match.str(1).starts_with("juce")));
        }
    }
    CHECK(includeCount > 100);
}
