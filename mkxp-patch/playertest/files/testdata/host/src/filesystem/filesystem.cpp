#include "host.h"

#include <physfs.h>

#include <algorithm>

namespace {

PHYSFS_File *fileOf(SDL_RWops *ops) {
    return static_cast<PHYSFS_File *>(ops->hidden.unknown.data1);
}

// These streams are only read from start to end, and lie on the stack.
void initReadOps(PHYSFS_File *file, SDL_RWops &ops, bool) {
    ops.hidden.unknown.data1 = file;
    ops.read = [](SDL_RWops *from, void *to, size_t, size_t count) {
        return static_cast<size_t>(std::max<PHYSFS_sint64>(PHYSFS_readBytes(fileOf(from), to, count), 0));
    };
    ops.close = [](SDL_RWops *from) { return PHYSFS_close(fileOf(from)) - 1; };
}

} // namespace

std::string readAll(SDL_RWops &ops) {
    std::string bytes;
    char piece[4096];
    while (const size_t count = SDL_RWread(&ops, piece, 1, sizeof piece))
        bytes.append(piece, count);
    SDL_RWclose(&ops);
    return bytes;
}

bool FileSystem::OpenHandler::tryRead(SDL_RWops &ops, const char *) {
    const std::string all = readAll(ops);
    for (const std::string &signature : signatures)
        if (all.rfind(signature, 0) == 0)
            bytes = all;
    return !bytes.empty();
}

void FileSystem::addPath(const char *path, const char *point, bool reload) {
    if (!PHYSFS_mount(path, point, 1)) {
        throw Exception(Exception::PHYSFSError, "cannot mount %s", path);
    }
    if (reload)
        reloadPathCache();
}

void FileSystem::removePath(const char *path, bool reload) {
    if (!PHYSFS_unmount(path)) {
        throw Exception(Exception::PHYSFSError, "cannot unmount %s", path);
    }
    if (reload)
        reloadPathCache();
}

void FileSystem::createPathCache() {
    p->havePathCache = true;
}

void FileSystem::reloadPathCache() {
    if (p->havePathCache)
        createPathCache();
}

void FileSystem::openRead(OpenHandler &handler, const char *filename) {
    SDL_RWops whole;
    openReadRaw(whole, filename, false);
    handler.tryRead(whole, nullptr);
}

void FileSystem::openReadRaw(SDL_RWops &ops, const char *filename, bool freeOnClose) {
    if (PHYSFS_File *file = PHYSFS_openRead(normalize(filename, false, false).c_str()))
        return initReadOps(file, ops, freeOnClose);
    throw Exception(Exception::NoFileError, "%s", filename);
}

bool FileSystem::exists(const char *filename) {
    return PHYSFS_exists(normalize(filename, false, false).c_str());
}

const char *FileSystem::desensitize(const char *filename) {
    return filename;
}

std::string FileSystem::normalize(const char *path, bool, bool absolute) {
    std::string normal = absolute && *path != '/' ? mkxp_fs::getCurrentDirectory() + "/" + path : path;
    std::replace(normal.begin(), normal.end(), '\\', '/');
    return normal;
}
