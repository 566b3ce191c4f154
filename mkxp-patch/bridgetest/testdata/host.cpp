// Runs the bridge's tile pool and short tileset on Mesa, with the real libkirin.
//
//     host GAME IMAGE SLOTS COMMAND...
//
// Each command writes a line of JSON, and then the RGBA pixels that it has read back.
//
//     "tile N X Y W H"     load a rectangle that lies in one tile into PartTexture N
//     "cutout N X Y W H"   load any rectangle
//     "thread N X Y W H"   load a tile in a thread that has no context
//     "look N X Y W H"     load nothing
//     "tilemap N"          ask a Tilemap for the image's Nth tile
//     "hint PATH"          say that the game has opened a file
#include "bitmap.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdio>
#include <cstring>
#include <map>
#include <sstream>
#include <thread>

using namespace kirin;

// The file half and the player, as far as opening an image needs them.
Session kirin::session;
void kirin::log(const std::string &line) { std::fprintf(stderr, "%s\n", line.c_str()); }
std::string kirin::lastError() { return "libkirin failed"; }
bool kirin::seesWhatThePlayerDoes() { return true; }
bool kirin::resolves(const char *) { return false; }
static SharedState state;
SharedState *shState = &state;
Bitmap::Bitmap(const char *) { std::abort(); } // nothing here needs the whole image

// The table is empty, and the player's atlas has room for a tileset of 1,000 pixels.
int Table::xSize() const { return 0; }
int Table::ySize() const { return 0; }
int Table::zSize() const { return 0; }
const int16_t &Table::at(int, int, int) const { std::abort(); }
Vec2i TileAtlas::minSize(int tilesetHeight, int) { return tilesetHeight <= 1000 ? Vec2i(1, 1) : Vec2i(-1, -1); }

// SDL has no window here, so these two go to EGL's context.
void *SDL_GL_GetProcAddress(const char *name) { return reinterpret_cast<void *>(eglGetProcAddress(name)); }
SDL_bool SDL_GL_ExtensionSupported(const char *name) {
    return std::strstr(reinterpret_cast<const char *>(glGetString(GL_EXTENSIONS)), name) ? SDL_TRUE : SDL_FALSE;
}

namespace {

void require(bool holds, const char *what) {
    if (!holds) {
        std::fprintf(stderr, "failed: %s\n", what);
        std::exit(1);
    }
}

void makeContext() {
    const EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    require(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API), "starting EGL");
    const EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "making a context");
}

// Samples the texture as a sprite does, since a compressed one cannot be read through a framebuffer.
std::vector<uint8_t> sample(const PartTexture &texture, const IntRect &rect) {
    const TEX::ID target = TEX::gen();
    const FBO::ID framebuffer = FBO::gen();
    TEX::bind(target);
    TEX::allocEmpty(rect.w, rect.h);
    FBO::bind(framebuffer);
    FBO::setTarget(target);
    glViewport(0, 0, rect.w, rect.h);
    glEnable(GL_TEXTURE_2D);
    TEX::bind(TEX::ID(texture.id));
    glBegin(GL_QUADS);
    for (const Vec2i corner : {Vec2i(0, 0), Vec2i(1, 0), Vec2i(1, 1), Vec2i(0, 1)}) {
        const Vec2i at = rect.pos() + texture.shift + Vec2i(corner.x * rect.w, corner.y * rect.h);
        glTexCoord2d(1.0 * at.x / texture.size.x, 1.0 * at.y / texture.size.y);
        glVertex2i(2 * corner.x - 1, 2 * corner.y - 1);
    }
    glEnd();
    std::vector<uint8_t> pixels(4 * rect.w * rect.h);
    glReadPixels(0, 0, rect.w, rect.h, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    FBO::del(framebuffer);
    TEX::del(target);
    return pixels;
}

std::vector<uint8_t> tileOfShortTileset(SparseTilemap &tilemap, Bitmap &tileset, int nth) {
    static const Table table;
    tilemap.follow(tileset, table);
    const int position = tilemap.position(nth);
    TemporaryPixels temporary;
    tilemap.useShortTileset(tileset, temporary);
    SDL_Surface *all = tileset.p->megaSurface;
    require(all->h <= 1000, "the short tileset's height");
    std::vector<uint8_t> pixels(4 * tileSize * tileSize);
    SDL_Rect from = {position % KIRIN_TILES_PER_ROW * tileSize, position / KIRIN_TILES_PER_ROW * tileSize, tileSize, tileSize};
    const Pixels to(viewOf(pixels.data(), tileSize, tileSize), SDL_FreeSurface);
    SDL_BlitSurface(all, &from, to.get(), nullptr);
    return pixels;
}

void report(const PartTexture &texture, const SparseBitmap &image, const std::vector<uint8_t> &pixels) {
    GLint compressed = 0;
    TEX::bind(TEX::ID(texture.id));
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_COMPRESSED, &compressed);
    require(glGetError() == GL_NO_ERROR, "OpenGL");
    kirin_counters counters;
    kirin::kirin_get_counters(session.game, &counters);
    std::printf(R"({"Texture":%u,"Current":%s,"Compressed":%s,"Variants":%d,"PagedIn":%d,"Evicted":%d,"Bytes":%zu})" "\n",
                texture.id, texture.isCurrent(image) ? "true" : "false", compressed ? "true" : "false",
                int(counters.variants_loaded), int(counters.tiles_paged_in), int(counters.tiles_evicted), pixels.size());
    if (!pixels.empty())
        std::fwrite(pixels.data(), 1, pixels.size(), stdout);
}

} // namespace

int main(int count, char **arguments) {
    makeContext();
    require(loadLibrary().empty(), loadLibrary().c_str());
    const kirin_options options = {KIRIN_ABI_VERSION, KIRIN_MOUNT_GAME, arguments[1], nullptr, nullptr, nullptr};
    require(kirin::kirin_open(&options, &session.game) == KIRIN_OK, "opening the game");
    session.tileSlots = std::atoi(arguments[3]);
    shState->files.folder = arguments[1];

    Bitmap bitmap;
    SparseBitmap &image = bitmap.kirinImage;
    SDL_Surface *decoded = nullptr;
    require(image.load(arguments[2], {nullptr, decoded}) && image.isSparse(), "opening the image");
    image.attach(bitmap);

    std::map<int, PartTexture> textures;
    SparseTilemap tilemap;
    for (int i = 4; i < count; ++i) {
        std::istringstream words(arguments[i]);
        std::string command, subject;
        IntRect rect;
        words >> command >> subject >> rect.x >> rect.y >> rect.w >> rect.h;
        const int number = std::atoi(subject.c_str());
        PartTexture &texture = textures[number];
        std::vector<uint8_t> pixels;
        if (command == "hint")
            kirin::kirin_hint_file(session.game, subject.c_str());
        else if (command == "tilemap")
            pixels = tileOfShortTileset(tilemap, bitmap, number);
        else if (command == "thread")
            std::thread([&] { texture.load(image, rect, true); }).join();
        else if (command != "look")
            texture.load(image, command == "tile" ? rect : image.surroundings(rect), command == "tile");
        if (rect.w > 0 && texture.id)
            pixels = sample(texture, rect);
        report(texture, image, pixels);
    }
}
