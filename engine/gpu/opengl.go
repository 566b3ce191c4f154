//go:build gl && cgo

package gpu

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A compressed texture cannot be attached to a framebuffer, so it is drawn into
// one, texel for pixel, with a triangle that covers the viewport.
var shaders = map[uint32]string{
	gl.VERTEX_SHADER: `#version 330 core
		void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); }`,
	gl.FRAGMENT_SHADER: `#version 330 core
		uniform sampler2D image;
		out vec4 colour;
		void main() { colour = texelFetch(image, ivec2(gl_FragCoord.xy), 0); }`,
}

// loadFunctions runs once: EGL's function addresses serve every context.
var loadFunctions = sync.OnceValue(func() error { return gl.InitWithProcAddrFunc(procAddress) })

type openGL struct{ *eglContext }

func openDriver(info *Info) (driver, error) {
	context, err := openEGL()
	if err != nil {
		return nil, err
	}
	if err := prepare(); err != nil {
		return nil, errors.Join(err, context.close())
	}
	*info = describe()
	return openGL{context}, nil
}

// prepare sets the state that every round trip uses. The objects last as long
// as the context.
func prepare() error {
	if err := loadFunctions(); err != nil {
		return fmt.Errorf("the OpenGL driver lacks %w", err)
	}
	program := gl.CreateProgram()
	for kind, source := range shaders {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	gl.UseProgram(program) // an error unless the shaders compiled and linked
	var vertices, framebuffer uint32
	gl.GenVertexArrays(1, &vertices)
	gl.BindVertexArray(vertices)
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.Disable(gl.DITHER)
	return glError("building the shaders")
}

func describe() Info {
	var size, extensions int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &size)
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &extensions)
	info := Info{
		Renderer:       gl.GoStr(gl.GetString(gl.RENDERER)),
		Version:        gl.GoStr(gl.GetString(gl.VERSION)),
		MaxTextureSize: int(size),
	}
	for i := range uint32(extensions) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == "GL_KHR_texture_compression_astc_ldr" {
			info.ASTC = true
		}
	}
	return info
}

func glError(doing string) error {
	if code := gl.GetError(); code != gl.NO_ERROR {
		return fmt.Errorf("OpenGL error %#x while %s", code, doing)
	}
	return nil
}

func (openGL) roundTrip(t texture) ([]byte, error) {
	width, height := int32(t.width), int32(t.height)
	var names [2]uint32
	gl.GenTextures(2, &names[0])
	defer gl.DeleteTextures(2, &names[0])
	target, source := names[0], names[1]

	gl.BindTexture(gl.TEXTURE_2D, target)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0)

	gl.BindTexture(gl.TEXTURE_2D, source)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	if t.compressed {
		gl.CompressedTexImage2D(gl.TEXTURE_2D, 0, gl.COMPRESSED_RGBA_ASTC_4x4_KHR, width, height, 0, int32(len(t.data)), gl.Ptr(t.data))
	} else {
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(t.data))
	}
	if err := glError("uploading a texture"); err != nil {
		return nil, err
	}

	gl.Viewport(0, 0, width, height)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	rgba := make([]byte, 4*t.width*t.height)
	gl.ReadPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(rgba))
	if err := glError("reading a texture back"); err != nil {
		return nil, err
	}
	return rgba, nil
}
