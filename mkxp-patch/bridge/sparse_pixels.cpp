// Reading a sparse bitmap's pixels, in whichever form it keeps them.
#include "sparse.h"

#include "session.h"

#include "bitmap.h"
#include "filesystem.h"
#include "gl-util.h"
#include "graphics.h"
#include "sharedstate.h"
#include "util/util.h"

#include <SDL.h>
#include <SDL_image.h>

namespace kirin {
namespace {

const int tileSize = KIRIN_TILE_SIZE;

// Lanczos 3, the player's widest filter, reads this far beyond a rectangle.
const int filterReach = 3;

// Null if the image cannot be had.
Surface decodeAsThePlayerDoes(const char *name) {
    struct : FileSystem::OpenHandler {
        Surface image;
        bool tryRead(SDL_RWops &ops, const char *extension) override {
            image.reset(IMG_LoadTyped_RW(&ops, 1, extension));
            return image != nullptr;
        }
    } handler;
    try {
        shState->fileSystem().openRead(handler, name);
    } catch (const Exception &) {
        return nullptr;
    }
    Surface image(SDL_ConvertSurfaceFormat(handler.image.get(), SDL_PIXELFORMAT_ABGR8888, 0));
    SDL_SetSurfaceBlendMode(image.get(), SDL_BLENDMODE_NONE);
    return image;
}

} // namespace

Surface Sparse::read(const IntRect &inside) const {
    Surface part(SDL_CreateRGBSurfaceWithFormat(0, inside.w, inside.h, 32, SDL_PIXELFORMAT_ABGR8888));
    if (!part)
        throw Exception(Exception::SDLError, "Error reading '%s': %s", name.c_str(), SDL_GetError());
    SDL_SetSurfaceBlendMode(part.get(), SDL_BLENDMODE_NONE);
    if (isSparse())
        readTiles(inside, *part);
    else if (isInColumns())
        readColumns(inside, *part);
    else
        SDL_BlitSurface(*megaSurface, &inside, part.get(), nullptr);
    return part;
}

Surface Sparse::readAll() const {
    return read(IntRect(0, 0, width(), height()));
}

void Sparse::readTiles(const IntRect &inside, SDL_Surface &part) const {
    const kirin_status status =
        kirin_tileset_read(handle(), inside.x, inside.y, inside.w, inside.h, static_cast<uint8_t *>(part.pixels),
                           static_cast<size_t>(part.pitch) * part.h);
    if (status == KIRIN_OK)
        return;
    if (status != KIRIN_FORKED) {
        loss = lastError(); // which libkirin has logged
        return;
    }
    if (!original && loss.empty())
        original = decodeAsThePlayerDoes(name.c_str());
    if (original && original->w == width() && original->h == height())
        SDL_BlitSurface(original.get(), &inside, &part, nullptr);
    else if (loss.empty())
        log(loss = name + ": a forked child needs the image, which has changed or is gone");
}

void Sparse::readColumns(const IntRect &inside, SDL_Surface &part) const {
    const Columns layout = columns();
    GLint framebuffer = 0;
    GFX_LOCK;
    gl.GetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    FBO::bind(FBO::ID(texture->fbo.gl));
    for (int column = layout.first(inside); column <= layout.last(inside); ++column) {
        const IntRect folded = layout.fold(inside, column);
        const int top = std::max(folded.y, 0), bottom = std::min(folded.y + folded.h, layout.height);
        gl.ReadPixels(folded.x, top, folded.w, bottom - top, GL_RGBA, GL_UNSIGNED_BYTE,
                      static_cast<uint8_t *>(part.pixels) + static_cast<size_t>(top - folded.y) * part.pitch);
    }
    FBO::bind(FBO::ID(framebuffer));
    GFX_UNLOCK;
}

Color Sparse::readPixel(int x, int y) const {
    IntRect at(x, y, 1, 1);
    unfold(at);
    if (at.x < 0 || at.y < 0 || at.x >= width() || at.y >= height())
        return Color();
    const Surface pixel = read(at);
    const uint8_t *rgba = static_cast<const uint8_t *>(pixel->pixels);
    return Color(rgba[0], rgba[1], rgba[2], rgba[3]);
}

bool Sparse::getPixelFromTiles(int x, int y, Color &color) const {
    if (!isSparse())
        return false;
    color = readPixel(x, y);
    return loss.empty();
}

bool Sparse::getPixel(int x, int y, Color &color) {
    const bool answers = givesSize();
    if (answers && isInColumns()) {
        Loan loan;
        loan.hold(*this);
        fold(x, y);
        color = bitmap->getPixel(x, y);
    } else if (answers) {
        color = readPixel(x, y);
    }
    throwIfLost();
    return answers;
}

void Sparse::lendImage(Loan &loan, const char *method) {
    if (!isInColumns())
        makeOrdinary(method);
    if (givesSize() && form != Form::megaSurface)
        loan.lendSurface(*this, readAll());
    throwIfLost();
}

void Sparse::throwIfLost() const {
    if (!loss.empty())
        throw Exception(Exception::MKXPError, "%s", loss.c_str());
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

} // namespace kirin
