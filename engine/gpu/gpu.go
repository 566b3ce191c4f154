// Package gpu checks textures against a real OpenGL driver, without a window.
//
// It needs cgo, EGL and the build tag gl. Without the tag it still builds, and
// [Open] says how to get it. libkirin must not import it: the player owns GL.
package gpu

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"kirin/tilesets/astc"
)

// Errors that callers may test for.
var (
	ErrNotBuilt = errors.New("this build has no GPU support: install EGL's development files " +
		"(Debian: libegl-dev), then run `CGO_ENABLED=1 go build -tags gl ./cmd/kirin`")
	ErrTooLarge = errors.New("texture is larger than the GPU allows")
	ErrNoASTC   = errors.New("the GPU does not support ASTC textures")
	ErrClosed   = errors.New("the GPU context is closed")
)

// Info describes a driver.
type Info struct {
	Renderer, Version string
	MaxTextureSize    int
	ASTC              bool // it has GL_KHR_texture_compression_astc_ldr
}

// texture is an image to upload.
type texture struct {
	data          []byte
	width, height int
	compressed    bool
}

// driver is a GL context. It may be used only on the thread that opened it.
type driver interface {
	roundTrip(t texture) ([]byte, error)
	close() error
}

// Context is an OpenGL context on a thread of its own. Its methods may be called
// from any goroutine.
type Context struct {
	info  Info
	mutex sync.Mutex
	calls chan func(driver) // nil once closed
}

// Open creates an OpenGL 3.3 context through EGL.
func Open() (*Context, error) {
	calls := make(chan func(driver))
	c := &Context{calls: calls}
	opened := make(chan error)
	go func() {
		// The thread stays locked, so that it ends with this goroutine and takes
		// the driver's per-thread state along.
		runtime.LockOSThread()
		d, err := openDriver(&c.info)
		opened <- err
		if err != nil {
			return
		}
		for call := range calls {
			call(d)
		}
	}()
	if err := <-opened; err != nil {
		return nil, err
	}
	return c, nil
}

// Info describes the context's driver.
func (c *Context) Info() Info { return c.info }

// RoundTripRGBA uploads pixels as a texture, samples every texel, and returns
// what was sampled.
func (c *Context) RoundTripRGBA(rgba []byte, width, height int) ([]byte, error) {
	return c.roundTrip(texture{rgba, width, height, false}, 4*width*height)
}

// RoundTripASTC does the same for 4x4 ASTC blocks. A driver may round a channel
// one level away from [astc.Decode].
func (c *Context) RoundTripASTC(blocks []byte, width, height int) ([]byte, error) {
	if !c.info.ASTC {
		return nil, ErrNoASTC
	}
	return c.roundTrip(texture{blocks, width, height, true}, astc.EncodedSize(width, height))
}

func (c *Context) roundTrip(t texture, size int) (rgba []byte, err error) {
	if max(t.width, t.height) > c.info.MaxTextureSize {
		return nil, fmt.Errorf("%w: %dx%d, where the limit is %d", ErrTooLarge, t.width, t.height, c.info.MaxTextureSize)
	}
	if min(t.width, t.height) <= 0 || len(t.data) != size {
		return nil, fmt.Errorf("%d bytes do not make a %dx%d texture", len(t.data), t.width, t.height)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	err = c.onThread(func(d driver) (err error) {
		rgba, err = d.roundTrip(t)
		return err
	})
	return rgba, err
}

// Close releases the context and its thread.
func (c *Context) Close() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.calls == nil {
		return nil
	}
	err := c.onThread(driver.close)
	close(c.calls)
	c.calls = nil
	return err
}

// onThread runs call on the context's thread. The mutex must be held.
func (c *Context) onThread(call func(driver) error) error {
	if c.calls == nil {
		return ErrClosed
	}
	done := make(chan error)
	c.calls <- func(d driver) { done <- call(d) }
	return <-done
}
