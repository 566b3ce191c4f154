// Scripts draw from any Ruby thread. On most systems only the game's own can get
// the GL context, and the GL calls of the others do nothing. What the bridge did
// with GL in such a thread would be recorded as done, and never be.
#pragma once

namespace kirin {

// Whether this thread's GL calls have any effect.
bool threadCanDraw();

// The opposite, for a thread that is about to change GL's state. The player skips a
// change that it believes it has made, so it must not record one that is lost: drawing
// tiles changes shaders where stock does not, and would leave the wrong one in use.
bool threadLosesCalls();

// Surrounds work that binds another framebuffer, since a draw may be under way.
struct DrawInterruption {
    DrawInterruption();
    ~DrawInterruption();
    int framebuffer = 0;
};

} // namespace kirin
