// The names that the bridge's drawing half asks of a player, and no more. Most are only
// declared, or do nothing. Those that the tile pool calls are plain OpenGL.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#include <cstdlib>
#include <vector>

struct Vec2 {
    Vec2(float x = 0, float y = 0) : x(x), y(y) {}
    bool operator==(const Vec2 &) const;
    float x, y;
};

struct Vec4 {
    bool operator==(const Vec4 &o) const { return x == o.x; }
    float x;
};

struct FloatRect {
    FloatRect(float, float, float, float) {}
};

struct Vec2i {
    Vec2i(int x = 0, int y = 0) : x(x), y(y) {}
    Vec2i operator-() const { return {-x, -y}; }
    Vec2i operator+(const Vec2i &other) const { return {x + other.x, y + other.y}; }
    Vec2i operator-(const Vec2i &other) const { return *this + -other; }
    bool operator==(const Vec2i &other) const { return x == other.x && y == other.y; }
    int x, y;
};

struct IntRect : SDL_Rect {
    IntRect(int x = 0, int y = 0, int w = 0, int h = 0) : SDL_Rect{x, y, w, h} {}
    IntRect(const Vec2i &pos, const Vec2i &size) : IntRect(pos.x, pos.y, size.x, size.y) {}
    bool operator==(const IntRect &other) const { return SDL_RectEquals(this, &other); }
    Vec2i pos() const { return {x, y}; }
    Vec2i size() const { return {w, h}; }
    void setPos(const Vec2i &);
};

struct Color {
    Color(double, double, double, double);
};

struct Rect {
    int x, y;
    IntRect toIntRect() const;
    void set(int, int, int, int);
};

class Table {
public:
    int xSize() const;
    int ySize() const;
    int zSize() const;
    const int16_t &at(int, int, int) const;
};

struct Exception {
    enum Type { SDLError, MKXPError };
    Exception(Type, const char *, ...) {}
};

template <int kind> struct GLName {
    explicit GLName(GLuint name) : gl(name) {}
    GLuint gl;
};

namespace TEX {
using ID = GLName<GL_TEXTURE>;
inline ID gen() {
    ID made(0);
    glGenTextures(1, &made.gl);
    return made;
}
inline void del(ID name) { glDeleteTextures(1, &name.gl); }
inline void bind(ID name) { glBindTexture(GL_TEXTURE_2D, name.gl); }
inline void setRepeat(bool on) {
    for (GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, on ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}
inline void setSmooth(bool on) {
    for (GLenum way : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, way, on ? GL_LINEAR : GL_NEAREST);
}
inline void uploadImage(int w, int h, const void *pixels, GLenum layout) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, w, h, 0, layout, GL_UNSIGNED_BYTE, pixels);
}
inline void uploadSubImage(int x, int y, int w, int h, const void *pixels, GLenum layout) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, w, h, layout, GL_UNSIGNED_BYTE, pixels);
}
inline void allocEmpty(int w, int h) { uploadImage(w, h, nullptr, GL_RGBA); }
} // namespace TEX

namespace FBO {
using ID = GLName<GL_FRAMEBUFFER>;
inline ID gen() {
    ID made(0);
    glGenFramebuffers(1, &made.gl);
    return made;
}
inline void del(ID name) { glDeleteFramebuffers(1, &name.gl); }
inline void bind(ID name) { glBindFramebuffer(GL_FRAMEBUFFER, name.gl); }
inline void setTarget(TEX::ID name) { glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name.gl, 0); }
} // namespace FBO

struct TEXFBO {
    TEX::ID tex{0};
    FBO::ID fbo{0};
    int width = 0, height = 0;
    static void init(TEXFBO &) {}
    static void allocEmpty(TEXFBO &, int, int) {}
    static void linkFBO(TEXFBO &) {}
};

namespace GLMeta {
inline void blitBegin(TEXFBO &) {}
inline void blitSource(TEXFBO &) {}
inline void blitRectangle(const IntRect &, const Vec2i &) {}
inline void blitEnd() {}
} // namespace GLMeta

struct ShaderBase {
    void bind() {}
    void applyViewportProj() {}
    void setTranslation(const Vec2i &) {}
    void setTexSize(const Vec2i &) {}
};
struct SimpleShader : ShaderBase {};
struct BltShader : ShaderBase {
    void setSource() {}
    void setDestination(TEX::ID) {}
    void setSubRect(const FloatRect &) {}
    void setOpacity(float) {}
};

const struct {
    decltype(&glGetString) GetString;
    decltype(&glGetIntegerv) GetIntegerv;
    decltype(&glReadPixels) ReadPixels;
} gl = {glGetString, glGetIntegerv, glReadPixels};

const struct {
    struct {
        int maxTexSize;
    } caps;
    struct {
        void pushSet(bool) const {}
        void pushSet(const IntRect &) const {}
        void pop() const {}
        IntRect get() const { return {}; }
    } scissorTest, blend, viewport;
} glState = {{2048}, {}, {}, {}};

#define GFX_LOCK
#define GFX_UNLOCK

class FileSystem {
public:
    struct OpenHandler {
        virtual bool tryRead(SDL_RWops &, const char *) = 0;
    };
    void openRead(OpenHandler &handler, const char *path) {
        SDL_RWops *file = SDL_RWFromFile((folder + "/" + path).c_str(), "rb");
        if (!file || !handler.tryRead(*file, nullptr))
            std::abort();
    }
    std::string folder;
};

extern struct SharedState {
    FileSystem &fileSystem() { return files; }
    FileSystem files;
    struct {
        SimpleShader simple;
        BltShader blt;
    } shaderSet;
    decltype(shaderSet) &shaders() { return shaderSet; }
} *shState;

struct SVertex {
    Vec2 pos, texPos;
};

struct Quad {
    SVertex vert[4];
    bool vboDirty;
    void updateBuffer();
    static void setTexPosRect(SVertex *, const IntRect &, const IntRect &) {}
};

template <class Vertex> struct QuadArray {
    std::vector<Vertex> vertices;
    long vboSize;
    void resize(size_t) {}
    void commit() {}
    void draw(size_t, size_t) {}
};
using SimpleQuadArray = QuadArray<SVertex>;

class Bitmap;

class Sprite {
public:
    void setBitmap(Bitmap *);
    Rect &getSrcRect();
    bool getVisible() const;
    bool getMirror() const;
    float getZoomX() const;
    float getZoomY() const;
    float getAngle() const;
    int getWaveAmp() const;
    int getBushDepth() const;
    Bitmap *getPattern() const;
};

namespace TileAtlas {
Vec2i minSize(int tilesetHeight, int textureLimit);
}
