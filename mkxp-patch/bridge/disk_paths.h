// Paths that the system will read, and not PhysicsFS: absolute, or taken from the
// working directory of the moment. Inside the game's folder the index knows how
// they are really spelled.
#pragma once

#include "library.h"

namespace kirin {

// A path as really spelled, as far as it exists, and what it leads to. It has no
// destructor, so Ruby may raise across one.
class DiskPath {
public:
    // A relative path is taken from the folder `base`, if that is not empty.
    DiskPath(const char *path, size_t length, const char *base = "", size_t baseLength = 0);
    DiskPath(const DiskPath &) = delete;

    // KIRIN_ASK_SYSTEM outside the game's folder, and while the index is not in use.
    kirin_kind kind = KIRIN_ASK_SYSTEM;
    // Null if the path is right as it was given. It ends with a NUL.
    const char *respelled = nullptr;

private:
    char buffer[4096];
};

// Takes the working directory for the game's folder, as the index mounts ".".
void noteGameFolder();

// Whether the working directory is the game's folder.
bool inGameFolder();

// To be called around whatever may change the working directory, with Ruby's lock held.
void beginChdir();
void endChdir();

} // namespace kirin
