#include "gl_thread.h"

#include "session.h"

#include "gl-util.h"
#include "glstate.h"
#include "graphics.h"
#include "sharedstate.h"

namespace kirin {

static thread_local bool hasContext = false; // a thread that gets it keeps it

// It does not ask SDL, since some players pass their GL calls on to another thread.
static bool findContext() {
    return hasContext = gl.GetString(GL_VERSION) != nullptr;
}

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

DrawInterruption::DrawInterruption() {
    GFX_LOCK;
    gl.GetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    glState.scissorTest.pushSet(false);
}

DrawInterruption::~DrawInterruption() {
    glState.scissorTest.pop();
    FBO::bind(FBO::ID(framebuffer));
    GFX_UNLOCK;
}

} // namespace kirin
