#include "sparse.h"

#include "files.h"
#include "session.h"

#include "bitmap.h"
#include "filesystem.h"
#include "gl-util.h"
#include "glstate.h"
#include "util/util.h"

#include <SDL.h>

namespace kirin {
namespace {

const int tileSize = KIRIN_TILE_SIZE;

// Lanczos 3, the player's widest filter, reads this far beyond a rectangle.
const int filterReach = 3;

unsigned lastSerial = 0;

// One Ruby thread can ask for a bitmap's size while another is drawing it.
thread_local const Sparse *onLoan = nullptr;

// What adoptSupplied() has for the constructor, known by the address of the name.
thread_local const char *suppliedName = nullptr;
thread_local Surface supplied;

// Throws if the player, with its path cache off, would not find the name.
void findAsThePlayerDoes(const char *name) {
    struct : FileSystem::OpenHandler {
        bool tryRead(SDL_RWops &ops, const char *) override { return SDL_RWclose(&ops), true; }
    } handler;
    shState->fileSystem().openRead(handler, name);
}

// Surrounds the making of an ordinary bitmap. A new texture rebinds the
// framebuffer, and a draw may be under way.
struct Construction {
    GLint framebuffer = 0;
    Construction() {
        GFX_LOCK;
        gl.GetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    }
    ~Construction() {
        suppliedName = nullptr;
        supplied.reset();
        FBO::bind(FBO::ID(framebuffer));
        GFX_UNLOCK;
    }
};

} // namespace

void FreeSurface::operator()(SDL_Surface *surface) const {
    SDL_FreeSurface(surface);
}

Sparse &Sparse::of(const Bitmap &bitmap) {
    return bitmap.kirinSparse;
}

bool Sparse::open(const char *imageName) {
    kirin_tileset opened;
    if (!session.game || imageName == suppliedName ||
        kirin_tileset_open(session.game, imageName, &opened, &info) != KIRIN_OK)
        return false;
    std::shared_ptr<const kirin_tileset> owned(new kirin_tileset(opened), [](const kirin_tileset *handle) {
        kirin_tileset_close(*handle);
        delete handle;
    });
    if (!seesWhatThePlayerDoes())
        return false;
    if (!indexed())
        findAsThePlayerDoes(imageName);
    if (session.hires && resolves(("Hires/" + std::string(imageName)).c_str())) {
        kirin_tileset_note_fallback(opened, "it has a Hires replacement");
        return false;
    }
    tileset = owned;
    name = imageName;
    pixelSerial = ++lastSerial;
    return true;
}

bool Sparse::share(const Sparse &other) {
    if (!other.lendsPixels())
        return false;
    if (other.becameMega) // which older players cannot clone
        supplied = other.read(IntRect(0, 0, other.width(), other.height()));
    *this = other;
    pixelSerial = ++lastSerial;
    return true;
}

SDL_Surface *Sparse::takeSupplied(const char *imageName) {
    return imageName == suppliedName ? supplied.release() : nullptr;
}

void Sparse::release() {
    tileset.reset();
    becameMega = false;
}

void Sparse::makeOrdinary(const char *cause) {
    if (!lendsPixels() || isOnLoan())
        return;
    pixelSerial = ++lastSerial;
    if (!isSparse())
        return;

    kirin_tileset_note_fallback(handle(), (std::string(cause) + " needs the whole image").c_str());
    // Exact tiles are the image as it was when loaded, and quicker to decode.
    // Lossy ones give way to the image, as long as that is still the same.
    Sparse reopened;
    if (info.format == KIRIN_RGBA || !reopened.open(name.c_str()) || reopened.height() != height())
        supplied = read(IntRect(0, 0, info.width, info.height));
    adoptSupplied();
}

// The player's own constructor decides between a texture and a mega surface.
void Sparse::adoptSupplied() {
    Construction construction;
    suppliedName = name.c_str();
    Bitmap ordinary(suppliedName);
    takeInsides(*bitmap, ordinary);
    tileset.reset();
    becameMega = *megaSurface != nullptr;
}

bool Sparse::isTooTall() const {
    return info.height > glState.caps.maxTexSize;
}

bool Sparse::deniesMega() {
    askedMega |= isSparse();
    return isSparse();
}

void Sparse::unfold(const IntRect &rect) const {
    if (rect.x < info.width || !standsForColumns())
        return;
    const int columnHeight = glState.caps.maxTexSize / 1024 * 1024;
    const long long y = rect.y + static_cast<long long>(rect.x / info.width) * columnHeight;
    IntRect &unfolded = const_cast<IntRect &>(rect);
    unfolded.x %= info.width;
    unfolded.y = static_cast<int>(std::min<long long>(y, info.height));
}

bool Sparse::getPixel(int x, int y, Color &color) const {
    if (!lendsPixels())
        return false;
    color = Color();
    if (x >= 0 && y >= 0 && x < info.width && y < info.height) {
        const Surface pixel = read(IntRect(x, y, 1, 1));
        const uint8_t *rgba = static_cast<const uint8_t *>(pixel->pixels);
        color = Color(rgba[0], rgba[1], rgba[2], rgba[3]);
    }
    return true;
}

Surface Sparse::read(const IntRect &inside) const {
    Surface part(SDL_CreateRGBSurfaceWithFormat(0, inside.w, inside.h, 32, SDL_PIXELFORMAT_ABGR8888));
    if (!part)
        throw Exception(Exception::SDLError, "Error reading '%s': %s", name.c_str(), SDL_GetError());
    SDL_SetSurfaceBlendMode(part.get(), SDL_BLENDMODE_NONE);
    // A read fails only if the optimized files and the image are both lost. That is
    // logged, and leaves the pixels transparent: a draw in progress cannot throw.
    if (isSparse())
        kirin_tileset_read(handle(), inside.x, inside.y, inside.w, inside.h, static_cast<uint8_t *>(part->pixels),
                           static_cast<size_t>(part->pitch) * part->h);
    else
        SDL_BlitSurface(*megaSurface, &inside, part.get(), nullptr);
    return part;
}

IntRect Sparse::surroundings(const IntRect &rect) const {
    const auto range = [](long long from, long long length, int limit, int &start, int &size) {
        const long long low = std::min(from, from + length) - filterReach;
        const long long high = std::max(from, from + length) + filterReach;
        start = static_cast<int>(clamp<long long>(low, 0, limit - 1));
        size = static_cast<int>(clamp<long long>(high, start + 1, limit)) - start;
    };
    IntRect around;
    range(rect.x, rect.w, info.width, around.x, around.w);
    range(rect.y, rect.h, info.height, around.y, around.h);
    return around;
}

int Sparse::tileHolding(const IntRect &rect) const {
    if (!isSparse() || rect.x < 0 || rect.y < 0 || rect.w <= 0 || rect.h <= 0 ||
        rect.w > std::min(tileSize - rect.x % tileSize, info.width - rect.x) ||
        rect.h > std::min(tileSize - rect.y % tileSize, info.height - rect.y))
        return 0;
    return KIRIN_FIRST_TILE + rect.y / tileSize * KIRIN_TILES_PER_ROW + rect.x / tileSize;
}

bool Sparse::isOnLoan() const {
    return onLoan == this;
}

void Loan::hold(Sparse &of) {
    if (of.isSparse())
        onLoan = sparse = &of;
}

void Loan::begin(Sparse &of, SDL_Surface *megaSurface) {
    onLoan = sparse = &of;
    changed = true;
    ownMegaSurface = std::exchange(*of.megaSurface, megaSurface);
}

void Loan::lendTexture(Sparse &of, unsigned texture, int width, int height, unsigned framebuffer) {
    begin(of, nullptr);
    of.texture->tex = TEX::ID(texture);
    of.texture->fbo = FBO::ID(framebuffer);
    of.texture->width = width;
    of.texture->height = height;
}

void Loan::lendSurface(Sparse &of, Surface pixels) {
    lentSurface = std::move(pixels);
    begin(of, lentSurface.get());
}

void Loan::end() {
    onLoan = nullptr;
    if (!changed)
        return;
    TEXFBO::clear(*sparse->texture);
    *sparse->megaSurface = ownMegaSurface;
}

} // namespace kirin
