#include "files.h"

#include "disk_paths.h"
#include "session.h"

#include "exception.h"
#include "filesystem.h"

#include <SDL.h>
#include <physfs.h>

#include <atomic>
#include <cstring>
#include <deque>
#include <utility>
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

bool answered(kirin_status status) {
    return status == KIRIN_OK || status == KIRIN_NOT_FOUND || giveUp(lastError());
}

kirin_status resolve(const char *name, uint32_t flags, int nth, std::string &path) {
    return fetchText(path, [&](char *buffer, size_t capacity, size_t *length) {
        return kirin_resolve(session.game, name, flags, nth, buffer, capacity, length);
    });
}

// Returns text that lasts until this thread's next call.
const char *keep(std::string text) {
    static thread_local std::string kept;
    kept.swap(text);
    return kept.c_str();
}

// PhysicsFS's mount "." follows the working directory. Away from the game's folder, the
// index can only respell a name: from there, or else as one of the other mounts has it.
bool answersFor(const char *&name) {
    if (!indexed() || inGameFolder())
        return indexed();
    const DiskPath here(name, strlen(name));
    if (here.kind == KIRIN_MISSING)
        name = spell(name);
    else if (here.respelled)
        name = keep(here.respelled);
    return false;
}

// Leaves the path empty if there is no nth candidate. One that fails to open may be
// gone, so the index reads its folders again and is asked once more.
bool openCandidate(const char *name, uint32_t flags, int nth, std::string &path, PHYSFS_File *&file) {
    for (const uint32_t care : {KIRIN_FRESH, KIRIN_REREAD}) {
        if (!indexed() || !answered(resolve(name, flags | care, nth, path)))
            return false;
        file = path.empty() ? nullptr : PHYSFS_openRead(path.c_str());
        if (file || path.empty())
            break;
    }
    return true;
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

// An APK's path changes with each install, and must not name the index file.
std::string mountId(const std::string &path) {
    return isApk(path) ? "apk:assets" : path;
}

// PhysicsFS lists only the merged tree, so the archive is mounted once more, apart
// from the game and under another spelling of its path.
bool mountListed(const std::string &path, const char *mountPoint) {
    const std::string apart = ".kirin-listing/";
    const std::string alias = std::string(path).insert(path.find_last_of("/\\") + 1, "./");
    if (!PHYSFS_mount(alias.c_str(), apart.c_str(), 1))
        return giveUp(path + " cannot be listed");
#ifdef __ANDROID__
    if (isApk(path))
        PHYSFS_setRoot(alias.c_str(), "/assets");
#endif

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
    return answered(kirin_mount_listed(session.game, mountId(path).c_str(), mountPoint, entries.data(), entries.size()));
}

bool mount(const std::string &path) {
    if (path == ".")
        noteGameFolder();
    const char *mountPoint = PHYSFS_getMountPoint(path.c_str());
    return (!isApk(path) && kirin_mount(session.game, path.c_str(), mountPoint) == KIRIN_OK) ||
           mountListed(path, mountPoint);
}

// Unmounts all but those that start `wanted`, since the index adds mounts at the bottom.
void keepMounts(const std::vector<std::string> &wanted) {
    size_t kept = 0;
    for (const std::string &path : mounts) {
        if (kept < wanted.size() && path == wanted[kept])
            ++kept;
        else
            kirin_unmount(session.game, mountId(path).c_str());
    }
    mounts.assign(wanted.begin(), wanted.begin() + kept);
}

} // namespace

void followMounts() {
    if (!session.game || gaveUp)
        return;
    const std::vector<std::string> wanted = takeList(PHYSFS_getSearchPath());
    keepMounts(wanted);
    while (mounts.size() < wanted.size() && mount(wanted[mounts.size()]))
        mounts.push_back(wanted[mounts.size()]);
}

bool loadIndex(FileSystem &fileSystem) {
    // This is the player building its cache, so giving up must not start that again.
    servedFileSystem = nullptr;
    // PhysicsFS takes relative mounts from the working directory of the moment, so a
    // launcher can change it and reload to start another game.
    if (!inGameFolder())
        keepMounts({});
    followMounts();
    if (!session.game || gaveUp || !answered(kirin_refresh(session.game)))
        return false;
    servedFileSystem = &fileSystem;
    return true;
}

bool indexed() {
    return servedFileSystem != nullptr;
}

bool seesWhatThePlayerDoes() {
    return session.game && !gaveUp && inGameFolder();
}

bool openRead(const char *name, const std::function<bool(PHYSFS_File *, const char *)> &tryRead) {
    std::string path;
    for (int nth = 0;; ++nth) {
        PHYSFS_File *file;
        if (!openCandidate(name, 0, nth, path, file))
            return false;
        if (path.empty() && nth == 0)
            throw Exception(Exception::NoFileError, "%s", name);
        if (path.empty())
            return true;
        if (!file)
            throw Exception(Exception::PHYSFSError, "PhysFS: %s", PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
        const size_t dot = path.find_last_of("./");
        if (tryRead(file, dot != path.npos && path[dot] == '.' ? SDL_strlwr(&path[dot + 1]) : nullptr))
            return true;
    }
}

bool openRaw(const char *&name, PHYSFS_File *&file) {
    std::string path;
    const bool known = answersFor(name) && openCandidate(name, KIRIN_EXACT, 0, path, file);
    if (session.game && (!known || file))
        kirin_hint_file(session.game, known ? path.c_str() : name);
    return known;
}

bool exists(const char *&name, bool &result) {
    kirin_kind kind = KIRIN_MISSING;
    // To the index, "" and "." are the top folder. To the player they are nothing.
    const bool known =
        name[strspn(name, "./\\")] && answersFor(name) && answered(kirin_exists(session.game, name, &kind));
    result = kind != KIRIN_MISSING;
    return known;
}

const char *spell(const char *name) {
    std::string path;
    if (!indexed() || !answered(resolve(name, KIRIN_EXACT | KIRIN_FRESH, 0, path)) || path.empty())
        return name;
    return keep(std::move(path));
}

std::string spellToSave(const char *path) {
    FileSystem *fileSystem = servedFileSystem;
    if (!fileSystem)
        return path;
    const std::string normal = fileSystem->normalize(path, false, true);
    const DiskPath found(normal.data(), normal.size());
    return found.respelled ? found.respelled : path;
}

bool resolves(const char *name) {
    std::string path;
    return resolve(name, KIRIN_FRESH, 0, path) == KIRIN_OK;
}

} // namespace kirin
