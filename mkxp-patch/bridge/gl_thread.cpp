#include "gl_thread.h"

#include "session.h"

#include "gl-util.h"
#include "graphics.h"
#include "sharedstate.h"

namespace kirin {
namespace {

thread_local bool hasContext = false; // a thread that gets it keeps it

// It does not ask SDL, since some players pass their GL calls on to another thread.
bool findContext() {
    return hasContext = gl.GetString(GL_VERSION) != nullptr;
}

} // namespace

bool threadCanDraw() {
    if (!hasContext) {
        GFX_LOCK; // which tries to give it to this thread
        findContext();
        GFX_UNLOCK;
    }
    return hasContext;
}

bool threadLosesCalls() {
    return !hasContext && session.game && !findContext();
}

} // namespace kirin
