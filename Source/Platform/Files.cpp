#include "Platform/Files.h"

#include "Model/Text.h"
#include "Model/Utf8.h"

#include <fstream>
#include <iostream>

#if JUCE_WINDOWS
#include <fcntl.h>
#include <io.h>
#endif

namespace octadrift {
namespace {

/// Bytes 80 to FF are escaped as U+10FE80 to U+10FEFF, whose UTF-8 starts with this prefix and BA or BB.
constexpr std::string_view escapePrefix = "\xF4\x8F";

[[maybe_unused]] std::string escapeInvalidBytes(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = getUtf8SequenceLength(bytes);
        if (length > 0)
            text += bytes.substr(0, length);
        else
            text += juce::String::charToString(0x10FE00 + static_cast<unsigned char>(bytes.front()))
                        .toStdString();
        bytes.remove_prefix(std::max(length, 1UZ));
    }
    return text;
}

std::string restoreInvalidBytes(const juce::String& text) {
    std::string bytes = text.toStdString();
    for (std::size_t index = bytes.find(escapePrefix); index != std::string::npos;
         index = bytes.find(escapePrefix, index + 1)) {
        if (index + 3 >= bytes.size())
            break;
        if (const char high = bytes[index + 2]; high == '\xBA' || high == '\xBB')
            bytes.replace(index, 4, 1, static_cast<char>((high & 0x3) << 6 | (bytes[index + 3] & 0x3F)));
    }
    return bytes;
}

std::filesystem::path toPath(const std::string& bytes) {
#if JUCE_WINDOWS
    return toJuce(bytes).toWideCharPointer();
#else
    return bytes;
#endif
}

/// True if Windows reserves `name` for a device, which applies with any extension.
bool isWindowsDevice(const juce::String& name) {
    const juce::String stem = name.upToFirstOccurrenceOf(".", false, false).trimEnd();
    const bool isNumbered = toJuce("0123456789\u00b9\u00b2\u00b3").containsChar(stem.getLastCharacter());
    return isNumbered ? juce::StringArray{"COM", "LPT"}.contains(stem.dropLastCharacters(1), true)
                      : juce::StringArray{"CON", "PRN", "AUX", "NUL"}.contains(stem, true);
}

} // namespace

std::filesystem::path toPath(const juce::File& file) {
    return toPath(restoreInvalidBytes(file.getFullPathName()));
}

juce::File toFile(const std::filesystem::path& path) {
#if JUCE_WINDOWS
    return {juce::String(path.c_str())};
#else
    return {toJuce(escapeInvalidBytes(path.native()))};
#endif
}

juce::File toNativeFile(const juce::File& file) {
    const std::string bytes = restoreInvalidBytes(file.getFullPathName());
    // This constructor copies the bytes without decoding them.
    return juce::File::createFileWithoutCheckingPath(juce::String(
        juce::CharPointer_UTF8(bytes.data()), juce::CharPointer_UTF8(bytes.data() + bytes.size())));
}

std::string decodeFileStem(const juce::File& file) {
    return toJuce(restoreInvalidBytes(file.getFileNameWithoutExtension())).toStdString();
}

std::string quoteFileName(const juce::File& file) {
    return quoteText(restoreInvalidBytes(file.getFileName()));
}

bool isReservedPath(const std::string& path) {
    return (juce::SystemStats::getOperatingSystemType() & juce::SystemStats::Windows) != 0 &&
           isWindowsDevice(toJuce(path).replace("\\", "/").fromLastOccurrenceOf("/", false, false));
}

juce::File resolvePath(const std::string& path) {
    if (isReservedPath(path))
        throw UserError("cannot use " + quoteText(path) + ": Windows reserves that name for a device");
    // Read the directory once: JUCE changes it while it loads a VST3, which other threads would see.
    static std::error_code error;
    static const std::filesystem::path workingDirectory = std::filesystem::current_path(error);
    const std::filesystem::path requested = toPath(path.empty() ? "." : path);
    if (error && !requested.is_absolute())
        throw UserError("cannot resolve " + quoteText(path) + ": the working directory is unavailable (" +
                        error.message() + ")");
    return toFile(std::filesystem::absolute(workingDirectory / requested));
}

juce::File resolveInputPath(const std::string& path) {
    return path == "-" ? getStandardInput() : resolvePath(path);
}

juce::File getStandardInput() {
    return juce::File::createFileWithoutCheckingPath("standard input");
}

FileError::FileError(const std::string& verb, const juce::File& file, const std::string& reason)
    : UserError("cannot " + verb + " " + quoteFileName(file) + ": " + reason),
      reasonOffset(std::string_view(what()).size() - std::string_view(reason.c_str()).size()) {}

FileError makeFileError(const std::string& verb, const juce::File& file, const std::string& reason) {
    return {verb, file, reason};
}

std::string describeWriteFailure(juce::FileOutputStream& stream) {
    // The system does not report the cause of a partial write until the next write.
    if (stream.getStatus().wasOk() && stream.setPosition(stream.getFile().getSize())) {
        stream.writeByte(0);
        stream.flush();
    }
    if (stream.getStatus().wasOk())
        return "only part of the data was written";
    return stream.getStatus().getErrorMessage().toStdString();
}

bool isSameFile(const juce::File& a, const juce::File& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(toPath(a), toPath(b), ignored);
}

void readChunks(const juce::File& file, const std::function<bool(std::string_view)>& consumeChunk) {
    std::ifstream fileStream;
    if (file == getStandardInput()) {
#if JUCE_WINDOWS
        _setmode(0, _O_BINARY);
#endif
    } else if (const juce::File native = toNativeFile(file); !native.existsAsFile()) {
        throw makeFileError("read", file, native.isDirectory() ? "the path is a directory" : "no such file");
    } else if (fileStream.open(toPath(file), std::ios::binary); !fileStream) {
        throw makeFileError("read", file, std::generic_category().message(errno));
    }
    std::istream& stream = fileStream.is_open() ? fileStream : std::cin;
    std::string chunk(1UZ << 16U, '\0');
    while (stream.read(chunk.data(), std::ssize(chunk)).gcount() > 0)
        if (!consumeChunk({chunk.data(), static_cast<std::size_t>(stream.gcount())}))
            return;
    if (stream.bad())
        throw makeFileError("read", file, "an I/O error occurred before the end of the file");
}

juce::MemoryBlock readFile(const juce::File& file, int maxMegabytes) {
    const auto requireSizeWithinLimit = [&](juce::int64 size) {
        if (size > juce::int64{maxMegabytes} << 20)
            throw makeFileError("read", file,
                                "the file size exceeds the limit of " + std::to_string(maxMegabytes) + " MB");
    };
    requireSizeWithinLimit(toNativeFile(file).getSize());
    juce::MemoryBlock data;
    readChunks(file, [&](std::string_view chunk) {
        data.append(chunk.data(), chunk.size());
        requireSizeWithinLimit(static_cast<juce::int64>(data.getSize()));
        return true;
    });
    return data;
}

juce::String sanitiseFileName(const juce::String& text) {
    constexpr int maxCharacters = 48; // Within file name limits even at 4 bytes per character.
    juce::String name;
    for (const juce::juce_wchar character : text.trim().substring(0, maxCharacters)) {
        const bool isAllowed =
            character > 127 || juce::CharacterFunctions::isLetterOrDigit(character) || character == ' ';
        name += isAllowed ? character : juce::juce_wchar{'-'};
    }
    name = name.trim();
    return name.isEmpty() || isWindowsDevice(name) ? name + "_" : name;
}

juce::File getUserDirectory() {
    if (const juce::String overridePath = juce::SystemStats::getEnvironmentVariable("OCTADRIFT_HOME", {});
        overridePath.isNotEmpty())
        return resolvePath(overridePath.toStdString());
    const juce::File base = juce::File::getSpecialLocation(juce::File::userApplicationDataDirectory);
#if JUCE_MAC
    return base.getChildFile("Application Support/Octadrift");
#else
    return base.getChildFile("Octadrift");
#endif
}

} // namespace octadrift
