#include "Plugin/Links/LinkStorage.h"

#include "Model/Json.h"
#include "Platform/Files.h"
#include "Platform/Processes.h"

#include <fstream>
#include <random>
#include <sstream>

namespace octadrift {

namespace {

namespace fs = std::filesystem;

/// Changes after each edit of any group, so that idle groups cost one small read between them.
constexpr const char* revisionFileName = "revision";

fs::path getLinksDirectory() {
    return toPath(getUserDirectory()) / "Links";
}

fs::path getMemberPath(const std::string& groupId, const std::string& memberId) {
    return getLinksDirectory() / groupId / (std::to_string(getProcessId()) + "-" + memberId + ".member");
}

/// A directory that cannot be read is empty.
std::vector<fs::path> listLinkFiles(const fs::path& directory, const char* extension) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry(directory, error); entry != fs::directory_iterator();
         entry.increment(error))
        if (entry->path().extension() == extension)
            paths.push_back(entry->path());
    return paths;
}

/// Returns an empty string unless `path` is a small regular file, because opening a pipe would block.
std::string readLinkFile(const fs::path& path) {
    constexpr std::uintmax_t maxBytes = 1 << 18;
    std::error_code error;
    if (fs::file_size(path, error) > maxBytes)
        return {};
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

/// Unlike AtomicFile, it does not wait for the disk, which would stall the editor during a drag.
void replaceLinkFile(const fs::path& path, const std::string& text) {
    const fs::path temporary = path.parent_path() / (LinkStorage::createId() + ".tmp");
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    const bool isWritten =
        static_cast<bool>(std::ofstream(temporary, std::ios::binary) << text << std::flush);
    if (isWritten)
        fs::rename(temporary, path, error);
    if (isWritten && !error)
        return;
    fs::remove(temporary, error);
    throw makeFileError("write", toFile(getLinksDirectory()),
                        "linked lanes need this directory to share edits");
}

std::vector<fs::path> listLiveMemberFiles(const std::string& groupId) {
    std::vector<fs::path> paths;
    for (const fs::path& path : listLinkFiles(getLinksDirectory() / groupId, ".member")) {
        std::error_code error;
        if (isProcessRunning(toFile(path).getFileName().getIntValue()))
            paths.push_back(path);
        else
            fs::remove(path, error);
    }
    return paths;
}

std::optional<LinkStorage::Member> readMember(const fs::path& path, const std::string& groupId) try {
    const Json json = parseJson(readLinkFile(path));
    return LinkStorage::Member{{groupId, json.at("name")}, json.at("variant"), json.at("fields")};
} catch (const std::exception&) {
    return std::nullopt;
}

} // namespace

std::string LinkStorage::createId() {
    // Not juce::Uuid, whose generator can have the same seed in two processes.
    std::random_device device;
    juce::String id;
    while (id.length() < static_cast<int>(LaneLink::idLength))
        id += juce::String::toHexString(device()).paddedLeft('0', 8);
    return id.toStdString();
}

LinkStorage::Edits LinkStorage::writeEdits(const std::string& groupId, const LaneFields& fields) {
    invalidate();
    const std::string token = createId();
    Edits edits;
    for (const auto& [field, text] : fields) {
        replaceLinkFile(getLinksDirectory() / groupId / (field + ".edit"), token + text);
        edits[field] = {token, text};
    }
    replaceLinkFile(getLinksDirectory() / revisionFileName, token);
    return edits;
}

std::shared_ptr<const LinkStorage::Edits> LinkStorage::readEdits(const std::string& groupId) {
    constexpr std::chrono::milliseconds maxAge(100);
    const auto now = std::chrono::steady_clock::now();
    if (!readTime || now - *readTime > maxAge) {
        readTime = now;
        if (const std::string latest = readLinkFile(getLinksDirectory() / revisionFileName);
            std::exchange(revision, latest) != latest)
            editsByGroup.clear();
    }
    std::shared_ptr<const Edits>& cached = editsByGroup[groupId];
    if (cached != nullptr)
        return cached;

    Edits edits;
    for (const fs::path& path : listLinkFiles(getLinksDirectory() / groupId, ".edit"))
        if (const std::string text = readLinkFile(path); text.size() >= LaneLink::idLength)
            edits[decodeFileStem(toFile(path))] = {text.substr(0, LaneLink::idLength),
                                                   text.substr(LaneLink::idLength)};
    cached = std::make_shared<Edits>(std::move(edits));
    return cached;
}

void LinkStorage::writeMember(const std::string& memberId, const Member& member) {
    replaceLinkFile(
        getMemberPath(member.link.id, memberId),
        writeJson({{"name", member.link.name}, {"variant", member.variant}, {"fields", member.fields}}));
}

bool LinkStorage::hasMember(const std::string& groupId, const std::string& memberId) {
    std::error_code error;
    return fs::exists(getMemberPath(groupId, memberId), error);
}

void LinkStorage::removeMember(const std::string& groupId, const std::string& memberId) {
    std::error_code error;
    fs::remove(getMemberPath(groupId, memberId), error);
    if (countMembers(groupId) == 0)
        fs::remove_all(getLinksDirectory() / groupId, error);
}

int LinkStorage::countMembers(const std::string& groupId) {
    return static_cast<int>(listLiveMemberFiles(groupId).size());
}

std::vector<LinkStorage::Member> LinkStorage::listMembers(const std::string& groupId) {
    std::multimap<fs::file_time_type, Member, std::greater<>> membersByTime;
    for (const fs::path& path : listLiveMemberFiles(groupId)) {
        std::error_code error;
        if (const std::optional<Member> member = readMember(path, groupId))
            membersByTime.emplace(fs::last_write_time(path, error), *member);
    }
    std::vector<Member> members;
    members.reserve(membersByTime.size());
    for (auto& [time, member] : membersByTime)
        members.push_back(std::move(member));
    return members;
}

std::vector<std::vector<LinkStorage::Member>> LinkStorage::listGroups() {
    std::vector<std::vector<Member>> memberLists;
    for (const fs::path& directory : listLinkFiles(getLinksDirectory(), ""))
        if (std::vector<Member> members = listMembers(decodeFileStem(toFile(directory))); !members.empty())
            memberLists.push_back(std::move(members));
    std::ranges::sort(memberLists, {}, [](const std::vector<Member>& members) {
        return std::pair(members.front().link.name, members.front().link.id);
    });
    return memberLists;
}

} // namespace octadrift
