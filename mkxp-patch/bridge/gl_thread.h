// Scripts draw from any Ruby thread. On most systems only the game's own can get
// the GL context, and the GL calls of the others do nothing. What the bridge did
// with GL in such a thread would be recorded as done, and never be.
#pragma once

#include <functional>

namespace kirin {

// Whether this thread's GL calls have any effect.
bool threadCanDraw();

// The opposite, for a thread that is about to change GL's state. The player skips a
// change that it believes it has made, so it must not record one that is lost: drawing
// tiles changes shaders where stock does not, and would leave the wrong one in use.
bool threadLosesCalls();

// Runs GL calls that the player has no function for. Some players pass theirs on to a
// thread that has the context, and these must go there too.
void withContext(const std::function<void()> &calls);

// Holds the player's lock on drawing.
struct DrawLock {
    DrawLock();
    ~DrawLock();
};

// Surrounds work that binds another framebuffer, since a draw may be under way.
struct DrawInterruption : DrawLock {
    DrawInterruption();
    ~DrawInterruption();
    int framebuffer = 0;
};

} // namespace kirin
