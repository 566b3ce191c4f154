#include "mounts.h"

#include "filesystem.h"

#include <physfs.h>

#include <atomic>
#include <deque>
#include <vector>

namespace kirin {
namespace {

std::atomic<FileSystem *> servedFileSystem{nullptr};
std::atomic<bool> gaveUp{false};
std::vector<std::string> mounts; // as PhysicsFS names them, in its order

// From here on the player builds and uses its own path cache.
bool giveUp(const std::string &cause) {
    if (!gaveUp.exchange(true))
        log("using the player's path cache: " + cause);
    if (FileSystem *fileSystem = servedFileSystem.exchange(nullptr))
        fileSystem->reloadPathCache();
    return false;
}

std::vector<std::string> takeList(char **list) {
    std::vector<std::string> names;
    for (char **name = list; name && *name; ++name)
        names.push_back(*name);
    PHYSFS_freeList(list);
    return names;
}

// Android forks mount the APK itself, with its root moved to the assets.
bool isApk(const std::string &path) {
#ifdef __ANDROID__
    return path == PHYSFS_getBaseDir();
#else
    (void)path;
    return false;
#endif
}

// PhysicsFS lists only the merged tree, so the archive is mounted once more, apart
// from the game and under another spelling of its path.
bool mountListed(const std::string &path, const char *mountPoint) {
    const std::string apart = ".kirin-listing/";
    const std::string alias = std::string(path).insert(path.find_last_of("/\\") + 1, "./");
    if (!PHYSFS_mount(alias.c_str(), apart.c_str(), 1))
        return giveUp(path + " cannot be listed");

    std::deque<std::string> names;
    std::vector<kirin_entry> entries;
    for (std::vector<std::string> folders{""}; !folders.empty();) {
        const std::string folder = folders.back();
        folders.pop_back();
        for (const std::string &name : takeList(PHYSFS_enumerateFiles((apart + folder).c_str()))) {
            PHYSFS_Stat stat;
            if (!PHYSFS_stat((apart + folder + name).c_str(), &stat))
                continue;
            const bool isFolder = stat.filetype == PHYSFS_FILETYPE_DIRECTORY;
            if (isFolder)
                folders.push_back(folder + name + "/");
            names.push_back(folder + name);
            entries.push_back({names.back().c_str(), {stat.filesize, stat.modtime, isFolder ? KIRIN_FOLDER : KIRIN_FILE}});
        }
    }
    PHYSFS_unmount(alias.c_str());
    return answered(kirin_mount_listed(session.game, path.c_str(), mountPoint, entries.data(), entries.size()));
}

bool mount(const std::string &path) {
    const char *mountPoint = PHYSFS_getMountPoint(path.c_str());
    if (isApk(path))
        return answered(kirin_mount_part(session.game, path.c_str(), "assets", mountPoint));
    return kirin_mount(session.game, path.c_str(), mountPoint) == KIRIN_OK || mountListed(path, mountPoint);
}

} // namespace

void followMounts() {
    if (!session.game || gaveUp)
        return;
    const std::vector<std::string> wanted = takeList(PHYSFS_getSearchPath());
    // The index adds mounts at the bottom, so it keeps only those that start the list.
    size_t kept = 0;
    for (const std::string &path : mounts) {
        if (kept < wanted.size() && path == wanted[kept])
            ++kept;
        else
            kirin_unmount(session.game, path.c_str());
    }
    mounts.assign(wanted.begin(), wanted.begin() + kept);
    while (mounts.size() < wanted.size() && mount(wanted[mounts.size()]))
        mounts.push_back(wanted[mounts.size()]);
}

void followFolder() {
    if (session.game && !gaveUp && !indexed() && !seesWhatThePlayerDoes())
        answered(kirin_refresh(session.game));
}

bool loadIndex(FileSystem &fileSystem) {
    // This is the player building its cache, so giving up must not start that again.
    servedFileSystem = nullptr;
    followMounts();
    if (!session.game || gaveUp || !answered(kirin_refresh(session.game)))
        return false;
    servedFileSystem = &fileSystem;
    return true;
}

FileSystem *indexed() {
    return servedFileSystem;
}

bool seesWhatThePlayerDoes() {
    return !gaveUp && kirin_in_game_folder(session.game) == KIRIN_OK;
}

bool answered(kirin_status status) {
    return status == KIRIN_OK || status == KIRIN_NOT_FOUND || giveUp(lastError());
}

} // namespace kirin
