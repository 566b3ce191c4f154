#include "gl_thread.h"

#include "session.h"
#include "temporary_pixels.h"

#include "gl-util.h"
#include "glstate.h"
#include "graphics.h"
#include "sharedstate.h"

#ifndef APIENTRY
#define APIENTRY GL_APIENTRY
#endif

namespace kirin {

static thread_local bool hasContext = false; // a thread that gets it keeps it

// It does not ask SDL, since some players pass their GL calls on to another thread.
static bool findContext() {
    return hasContext = gl.GetString(GL_VERSION) != nullptr;
}

bool threadCanDraw() {
    if (!hasContext) {
        const DrawLock lock; // which tries to give it to this thread
        findContext();
    }
    return hasContext;
}

bool threadLosesCalls() {
    return !hasContext && session.game && !findContext();
}

// Such a player's function is a stub, which has that thread call the driver's. So the
// calls go in place of one of the driver's functions.
template <class GL> static auto passOn(GL &table, const std::function<void()> &calls, int) -> decltype(void(table._impl_Clear)) {
    static const std::function<void()> *passed;
    struct StandIn {
        static void APIENTRY clear(GLbitfield) { (*passed)(); }
    };
    const DrawLock lock;
    TemporaryValue<decltype(table._impl_Clear)> replaced;
    replaced.set(table._impl_Clear, StandIn::clear);
    passed = &calls;
    table.Clear(0);
}

template <class GL> static void passOn(GL &, const std::function<void()> &calls, long) {
    calls();
}

void withContext(const std::function<void()> &calls) {
    passOn(gl, calls, 0);
}

DrawLock::DrawLock() {
    GFX_LOCK;
}

DrawLock::~DrawLock() {
    GFX_UNLOCK;
}

DrawInterruption::DrawInterruption() {
    gl.GetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    glState.scissorTest.pushSet(false);
}

DrawInterruption::~DrawInterruption() {
    glState.scissorTest.pop();
    FBO::bind(FBO::ID(framebuffer));
}

} // namespace kirin
