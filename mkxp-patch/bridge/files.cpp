#include "files.h"

#include "exception.h"
#include "filesystem.h"

#include <SDL.h>
#include <physfs.h>

#include <cstring>
#include <utility>

namespace kirin {
namespace {

// Returns text that lasts until this thread's next call.
const char *keep(std::string text) {
    // It has no destructor, since MinGW would run that after freeing the thread's variables.
    static thread_local std::string &kept = *new std::string;
    kept.swap(text);
    return kept.c_str();
}

SDL_RWops *&diskFile(SDL_RWops *stream) {
    return reinterpret_cast<SDL_RWops *&>(stream->hidden.unknown.data1);
}

// The player copies its streams, and closes some twice. SDL's own allow neither.
void initDiskStream(SDL_RWops *file, SDL_RWops &stream, bool freeOnClose) {
    static const auto close = [](SDL_RWops *s) { return diskFile(s) ? SDL_RWclose(std::exchange(diskFile(s), nullptr)) : -1; };
    stream.type = SDL_RWOPS_UNKNOWN;
    diskFile(&stream) = file;
    stream.size = [](SDL_RWops *s) { return diskFile(s) ? SDL_RWsize(diskFile(s)) : -1; };
    stream.seek = [](SDL_RWops *s, Sint64 to, int from) { return diskFile(s) ? SDL_RWseek(diskFile(s), to, from) : -1; };
    stream.read = [](SDL_RWops *s, void *to, size_t size, size_t count) {
        return diskFile(s) ? SDL_RWread(diskFile(s), to, size, count) : 0;
    };
    stream.write = [](SDL_RWops *, const void *, size_t, size_t) -> size_t { return 0; };
    stream.close = close;
    if (freeOnClose)
        stream.close = [](SDL_RWops *s) {
            const int result = close(s);
            SDL_FreeRW(s);
            return result;
        };
}

// The nth candidate for a name.
struct Candidate {
    kirin_found found = {};
    std::string path;

    bool find(const char *name, uint32_t flags, int nth) {
        return indexed() && answered(fetchText(path, [&](char *buffer, size_t capacity, size_t *length) {
                   return kirin_find(session.game, name, flags, nth, &found, buffer, capacity, length);
               }));
    }

    bool open(InitStream init, SDL_RWops &stream, bool freeOnClose, bool forDecoder) const {
        if (found.on_disk) {
            SDL_RWops *file = SDL_RWFromFile(path.c_str(), "rb");
            return file && (initDiskStream(file, stream, freeOnClose), true);
        }
        PHYSFS_File *file = PHYSFS_openRead(path.c_str());
        if (file && forDecoder) // which reads a few bytes at a time
            PHYSFS_setBuffer(file, 16384);
        return file && (init(file, stream, freeOnClose), true);
    }
};

enum class Outcome { noAnswer, missing, unreadable, opened };

// A file that fails to open may be gone, so the index reads its folders again and is
// asked once more.
Outcome findAndOpen(Candidate &candidate, const char *name, uint32_t flags, int nth, InitStream init, SDL_RWops &stream,
                    bool freeOnClose) {
    for (const uint32_t care : {KIRIN_FRESH, KIRIN_REREAD}) {
        if (!candidate.find(name, flags | care, nth) || candidate.found.kind == KIRIN_ASK_SYSTEM)
            return Outcome::noAnswer;
        if (candidate.found.kind == KIRIN_MISSING)
            return Outcome::missing;
        if (candidate.open(init, stream, freeOnClose, !(flags & KIRIN_EXACT)))
            return Outcome::opened;
    }
    return Outcome::unreadable;
}

kirin_status resolve(const char *name, uint32_t flags, std::string &path) {
    return fetchText(path, [&](char *buffer, size_t capacity, size_t *length) {
        return kirin_resolve(session.game, name, flags | KIRIN_FRESH, 0, buffer, capacity, length);
    });
}

} // namespace

bool openRead(const char *name, InitStream init, const std::function<bool(SDL_RWops &, const char *)> &tryRead) {
    Candidate candidate;
    for (int nth = 0;; ++nth) {
        SDL_RWops stream;
        const Outcome outcome = findAndOpen(candidate, name, 0, nth, init, stream, false);
        if (outcome == Outcome::missing && nth == 0)
            throw Exception(Exception::NoFileError, "%s", name);
        if (outcome == Outcome::unreadable && candidate.found.on_disk)
            throw Exception(Exception::SDLError, "%s", SDL_GetError());
        if (outcome == Outcome::unreadable)
            throw Exception(Exception::PHYSFSError, "PhysFS: %s", PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
        if (outcome != Outcome::opened)
            return outcome == Outcome::missing;
        std::string &path = candidate.path;
        const size_t dot = path.find_last_of("./");
        if (tryRead(stream, dot != path.npos && path[dot] == '.' ? SDL_strlwr(&path[dot + 1]) : nullptr))
            return true;
    }
}

bool openRaw(const char *&name, InitStream init, SDL_RWops &stream, bool freeOnClose) {
    Candidate candidate;
    const Outcome outcome = findAndOpen(candidate, name, KIRIN_EXACT, 0, init, stream, freeOnClose);
    if (outcome == Outcome::opened)
        return true;
    if (outcome != Outcome::noAnswer)
        throw Exception(Exception::NoFileError, "%s", name);
    if (candidate.found.kind == KIRIN_ASK_SYSTEM)
        name = keep(candidate.path);
    else
        kirin_hint_file(session.game, name);
    return false;
}

bool exists(const char *&name, bool &result) {
    Candidate candidate;
    // To the index, "" and "." are the top folder. To the player they are nothing.
    if (!name[strspn(name, "./\\")] || !candidate.find(name, KIRIN_EXACT | KIRIN_OR_FOLDER, 0))
        return false;
    result = candidate.found.kind != KIRIN_MISSING;
    if (candidate.found.kind == KIRIN_ASK_SYSTEM)
        name = keep(candidate.path);
    return candidate.found.kind != KIRIN_ASK_SYSTEM;
}

const char *spell(const char *name) {
    std::string path;
    return indexed() && answered(resolve(name, KIRIN_EXACT, path)) && !path.empty() ? keep(std::move(path)) : name;
}

std::string spellOnDisk(const std::string &path) {
    std::string spelled;
    kirin_kind kind;
    const kirin_status status = fetchText(spelled, [&](char *buffer, size_t capacity, size_t *length) {
        return kirin_spell(session.game, "", path.c_str(), 0, &kind, buffer, capacity, length);
    });
    return status == KIRIN_OK ? spelled : path;
}

std::string spellToSave(const char *path) {
    FileSystem *fileSystem = indexed();
    return fileSystem ? spellOnDisk(fileSystem->normalize(path, false, true)) : path;
}

void spellGameIni(const Config &config, std::string &name) {
    // A custom script starts without the file. Its title would move that game's saves.
    if (mkxp_fs::fileExists(name.c_str()) || !textSetting(config, "customScript").empty())
        return;
    start(config);
    name = spellOnDisk(name);
}

bool resolves(const char *name) {
    std::string path;
    return resolve(name, 0, path) == KIRIN_OK;
}

} // namespace kirin
