// The game index behind the player's FileSystem. The index says which file a name
// means, and PhysicsFS opens it, unless it lies outside the mounts. Where a function
// returns false, the index has no answer, and the player's own code goes on.
#pragma once

#include "mounts.h"

#include <functional>
#include <string>

struct PHYSFS_File;
struct SDL_RWops;

namespace kirin {

// The player's function that makes a stream of a file from PhysicsFS.
using InitStream = void (*)(PHYSFS_File *, SDL_RWops &, bool freeOnClose);

// Offers each candidate for the name until tryRead takes one. Throws as the player does.
bool openRead(const char *name, InitStream init, const std::function<bool(SDL_RWops &, const char *extension)> &tryRead);

// These two take a whole name, and may respell it for the player to answer.
bool openRaw(const char *&name, InitStream init, SDL_RWops &stream, bool freeOnClose);
bool exists(const char *&name, bool &result);

// A whole name as really spelled, or else the name. Valid until this thread's next call.
const char *spell(const char *name);

// A path for the system, as really spelled as far as it exists.
std::string spellOnDisk(const std::string &path);

// The path for a picture that the player is to save, so that it makes no twin.
std::string spellToSave(const char *path);

// Respells the name of Game.ini. Only if the game would not start otherwise does this
// start Kirin so early.
void spellGameIni(const Config &config, std::string &name);

// Whether the index has any candidate for the name, in use or not.
bool resolves(const char *name);

// Puts the index behind Ruby's File, FileTest and Dir, if it is in use.
void wrapRubyFiles();

} // namespace kirin
