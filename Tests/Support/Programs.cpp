#include "Support/Programs.h"

#include "Platform/AtomicFile.h"
#include "Support/Catch.h"

namespace octadrift::test {
namespace {

#ifdef OCTADRIFT_UNDER_WINE
constexpr bool isUnderWine = true;
#else
constexpr bool isUnderWine = false;
#endif

juce::String toNativePath(const juce::File& file) {
    juce::String path = file.getFullPathName().replace(juce::File::getSeparatorString(), "/");
    if (!isUnderWine)
        return path;
    // The Wine prefix has a symbolic link for each drive letter.
    return juce::SystemStats::getEnvironmentVariable("WINEPREFIX", {}) + "/dosdevices/" +
           path.substring(0, 1).toLowerCase() + path.substring(1);
}

} // namespace

TempDirectory::TempDirectory()
    : path(juce::File::getSpecialLocation(juce::File::tempDirectory)
               .getChildFile("octadrift-test-" + juce::Uuid().toString())) {
    path.createDirectory();
}

TempDirectory::~TempDirectory() {
    if (std::getenv("OCTADRIFT_KEEP_SCRATCH") == nullptr)
        path.deleteRecursively();
}

std::vector<std::string> TempDirectory::listFileNames() const {
    std::vector<std::string> fileNames;
    for (const juce::File& file : path.findChildFiles(juce::File::findFilesAndDirectories, false))
        fileNames.push_back(file.getFileName().toStdString());
    std::sort(fileNames.begin(), fileNames.end());
    return fileNames;
}

void setEnvironmentVariable(const char* name, const juce::String& value) {
#if JUCE_WINDOWS
    _wputenv_s(juce::String(name).toWideCharPointer(), value.toWideCharPointer());
#else
    setenv(name, value.toRawUTF8(), 1);
#endif
}

TempHomeDirectory::TempHomeDirectory() {
    setEnvironmentVariable("VST3_PATH", getBuildFile("Tests/Probe/working").getFullPathName());
#if !JUCE_LINUX
    setEnvironmentVariable("OCTADRIFT_HOME", path.getFullPathName());
#else
    setenv("HOME", path.getFullPathName().toRawUTF8(), 1);
    unsetenv("OCTADRIFT_HOME");
    unsetenv("XDG_DATA_HOME");
    // An unused display number keeps the tests off the user's display.
    if (std::getenv("OCTADRIFT_OWN_DISPLAY") == nullptr)
        setenv("DISPLAY", ":65000", 1);
#endif
}

std::string quoteShellPath(const juce::File& file) {
    return "'" + toNativePath(file).replace("'", "'\\''").toStdString() + "'";
}

ShellResult runShell(const TempDirectory& workingDirectory, const std::string& command) {
    const TempDirectory logDirectory;
    const juce::File statusFile = logDirectory / "status";
    writeFile(logDirectory / "script", "cd " + quoteShellPath(getBuildFile("bin")) +
                                           "; PATH=$PWD:$PATH; cd " + quoteShellPath(logDirectory.path) +
                                           "\n(cd " + quoteShellPath(workingDirectory.path) + "; " + command +
                                           "\n) > output 2>&1; echo $? > ended; mv ended status");
    juce::ChildProcess process;
    REQUIRE(process.start(
        juce::StringArray{isUnderWine ? "Z:/bin/sh" : "sh", toNativePath(logDirectory / "script")}, 0));
    // Wine cannot wait for a Linux process, so poll for the status file.
    while (!statusFile.exists())
        juce::Thread::sleep(2);
    if (!isUnderWine)
        process.waitForProcessToFinish(-1);
    return {statusFile.loadFileAsString().getIntValue(),
            (logDirectory / "output").loadFileAsString().replace("\r\n", "\n").toStdString()};
}

std::string runShellChecked(const TempDirectory& workingDirectory, const std::string& command) {
    const ShellResult result = runShell(workingDirectory, command);
    INFO(command << "\n" << result.output);
    REQUIRE(result.exitCode == 0);
    return result.output;
}

juce::File getBuildFile(const juce::String& path) {
    return resolvePath(OCTADRIFT_BUILD_DIR).getChildFile(path);
}

juce::File getArtefactFile(const juce::String& product, const juce::String& format) {
    const juce::String target = product.endsWith("FX") ? "fx" : "instrument";
    return getBuildFile("Source/Apps/" + target + "_artefacts/" OCTADRIFT_CONFIG "/" + format + "/" +
                        product + (format == "Standalone" ? "" : "." + format.toLowerCase()));
}

DecodedAudio readAudio(const juce::File& file) {
    juce::AudioFormatManager formats;
    formats.registerBasicFormats();
    const std::unique_ptr<juce::AudioFormatReader> reader(formats.createReaderFor(file));
    REQUIRE(reader != nullptr);
    const auto length = static_cast<int>(reader->lengthInSamples);
    juce::AudioBuffer<float> audio(static_cast<int>(reader->numChannels), length);
    reader->read(&audio, 0, length, 0, true, true);
    DecodedAudio decoded{{}, reader->sampleRate, static_cast<int>(reader->bitsPerSample)};
    for (int channel = 0; channel < audio.getNumChannels(); ++channel)
        decoded.channels.emplace_back(audio.getReadPointer(channel), audio.getReadPointer(channel) + length);
    return decoded;
}

} // namespace octadrift::test
