#include "Hosting/PluginScanner.h"

#include "Hosting/PluginFormats.h"
#include "Platform/TemporaryFile.h"

namespace octadrift {

namespace {

/// The scanner is beside the binary that holds this code: in a plug-in's bundle, or beside the program.
juce::File getScannerFile() {
    const juce::AudioProcessor::WrapperType wrapper = juce::PluginHostType::getPluginLoadedAs();
    const bool isProgram = wrapper == juce::AudioProcessor::wrapperType_Undefined ||
                           wrapper == juce::AudioProcessor::wrapperType_Standalone;
    const juce::File binary = juce::File::getSpecialLocation(isProgram ? juce::File::hostApplicationPath
                                                                       : juce::File::currentExecutableFile);
#if JUCE_WINDOWS
    return binary.getSiblingFile("octadrift-scanner.exe");
#else
    return binary.getSiblingFile("octadrift-scanner");
#endif
}

} // namespace

ScanResult scanInChildProcess(const PluginSource& source, std::chrono::milliseconds timeout,
                              const std::function<void()>& checkCancelled) {
    // The result goes through a file, because plug-ins print to standard output.
    const TemporaryFile output(juce::File::getSpecialLocation(juce::File::tempDirectory));
    const juce::File scanner = getScannerFile();
    juce::ChildProcess process;
    if (!scanner.existsAsFile() ||
        !process.start(juce::StringArray{scanner.getFullPathName(), toJuce(source.format),
                                         toJuce(source.location), output.file.getFullPathName()},
                       0))
        throw UserError("cannot start the plug-in scanner " + scanner.getFullPathName().toStdString());

    const auto killProcess = [&process] {
        process.kill();
        process.waitForProcessToFinish(1000);
    };
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    try {
        while (!process.waitForProcessToFinish(20)) {
            checkCancelled();
            if (std::chrono::steady_clock::now() > deadline) {
                killProcess();
                return {.source = source, .error = "the scan timed out"};
            }
        }
    } catch (...) {
        killProcess();
        throw;
    }
    try {
        ScanResult result = parseScanResult(Json::parse(output.file.loadFileAsString().toStdString()));
        result.source = source;
        return result;
    } catch (const Json::exception&) {
        return {.source = source, .error = "the scan crashed"};
    }
}

void scanToFile(const PluginSource& source, const juce::File& outputFile) {
    ScanResult result{source};
    try {
        result.plugins = describeSource(source.format, source.location);
    } catch (const UserError& error) {
        result.error = error.what();
    }
    const std::string text = writeJson(serialiseScanResult(result));
    juce::FileOutputStream(outputFile).write(text.data(), text.size());
}

Json serialiseScanResult(const ScanResult& result) {
    Json plugins = Json::array();
    for (const InstalledPlugin& plugin : result.plugins)
        plugins.push_back(serialiseInstalledPlugin(plugin));
    return {{"format", result.source.format},
            {"location", result.source.location},
            {"stamp", result.source.stamp},
            {"plugins", plugins},
            {"error", result.error}};
}

ScanResult parseScanResult(const Json& object) {
    ScanResult result{.source = {object.at("format").get<std::string>(),
                                 object.at("location").get<std::string>(),
                                 object.at("stamp").get<std::int64_t>()},
                      .error = object.at("error").get<std::string>()};
    for (const Json& plugin : object.at("plugins"))
        result.plugins.push_back(parseInstalledPlugin(plugin, result.source.location));
    return result;
}

} // namespace octadrift
