// Keeps the index's mounts the same as those of PhysicsFS, and puts the index in the
// place of the player's path cache for as long as it can answer.
#pragma once

#include "session.h"

class FileSystem;

namespace kirin {

// Gives the index the mounts that PhysicsFS has now.
void followMounts();

// Makes the working directory the game's folder, as a launcher's reload does.
void followFolder();

// Restores, builds or refreshes the index. If that fails, the player builds its own cache.
bool loadIndex(FileSystem &fileSystem);

// The file system for which the index stands in, or null.
FileSystem *indexed();

// Whether the index, in use or not, sees the files that PhysicsFS would open now.
bool seesWhatThePlayerDoes();

// Whether a call gave an answer. If not, the player's own cache serves from now on.
bool answered(kirin_status status);

} // namespace kirin
