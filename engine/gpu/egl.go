//go:build gl && cgo

package gpu

/*
#cgo CFLAGS: -DEGL_NO_X11
#cgo pkg-config: egl
#include <stdlib.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>

// Mesa's surfaceless platform needs no display server. Other drivers serve
// their default display without one.
static EGLDisplay open_display(void) {
	EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
	if (display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL))
		return display;
	display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
	return eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static EGLContext create_context(EGLDisplay display) {
	static const EGLint attributes[] = {
		EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE,
	};
	if (!eglBindAPI(EGL_OPENGL_API))
		return EGL_NO_CONTEXT;
	return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}
*/
import "C"

import (
	"fmt"
	"unsafe"
)

// eglContext is a context with no surface, current on the thread that made it.
type eglContext struct {
	display C.EGLDisplay
	context C.EGLContext
}

func eglError(what string) error {
	return fmt.Errorf("%s (EGL error %#x)", what, int(C.eglGetError()))
}

func openEGL() (*eglContext, error) {
	e := &eglContext{display: C.open_display()}
	if e.display == 0 {
		return nil, eglError("no EGL display could be opened; is a driver installed? Debian's software one is in libgl1-mesa-dri")
	}
	if e.context = C.create_context(e.display); e.context == nil {
		return nil, eglError("the EGL driver offers no OpenGL 3.3 context")
	}
	if C.eglMakeCurrent(e.display, nil, nil, e.context) == C.EGL_FALSE {
		err := eglError("the EGL driver cannot work without a window")
		C.eglDestroyContext(e.display, e.context)
		return nil, err
	}
	return e, nil
}

// close leaves the display open, because every context in the process shares it.
func (e *eglContext) close() error {
	if C.eglMakeCurrent(e.display, nil, nil, nil) == C.EGL_FALSE || C.eglDestroyContext(e.display, e.context) == C.EGL_FALSE {
		return eglError("the GPU context could not be released")
	}
	C.eglReleaseThread()
	return nil
}

func procAddress(name string) unsafe.Pointer {
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))
	return unsafe.Pointer(C.eglGetProcAddress(cName))
}
