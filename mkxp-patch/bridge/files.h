// The game index behind the player's FileSystem. PhysicsFS still opens and reads
// every file; the index says which. Where a function returns false, the index is
// not in use, and the player's own code goes on.
#pragma once

#include <functional>
#include <string>

class FileSystem;
struct PHYSFS_File;

namespace kirin {

// Gives the index the mounts that PhysicsFS has now.
void followMounts();

// Restores, builds or refreshes the index, and puts it in the path cache's place.
bool loadIndex(FileSystem &fileSystem);

// Whether the index stands in for the path cache.
bool indexed();

// Whether the index, in use or not, sees the files that PhysicsFS would open now.
bool seesWhatThePlayerDoes();

// Offers each candidate for the name until tryRead takes one. Throws as the player does.
bool openRead(const char *name, const std::function<bool(PHYSFS_File *, const char *extension)> &tryRead);

// These two take a whole name. Away from the game's folder they only respell it, for
// the player to answer.
bool openRaw(const char *&name, PHYSFS_File *&file); // null if it cannot be opened
bool exists(const char *&name, bool &result);

// A whole name as really spelled, or else the name. Valid until this thread's next call.
const char *spell(const char *name);

// The path for a picture that the player is to save, so that it makes no twin.
std::string spellToSave(const char *path);

// Whether the index has any candidate for the name, in use or not.
bool resolves(const char *name);

// Puts the index behind Ruby's File, FileTest and Dir, if it is in use.
void wrapRubyFiles();

} // namespace kirin
