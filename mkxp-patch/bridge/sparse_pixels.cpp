// Reading a sparse bitmap's pixels, in whichever form it keeps them.
#include "sparse_bitmap.h"

#include "gl_thread.h"
#include "session.h"

#include "bitmap.h"
#include "filesystem.h"
#include "gl-util.h"
#include "sharedstate.h"

#include <SDL.h>
#include <SDL_image.h>

namespace kirin {
namespace {

const Uint32 rgba = SDL_PIXELFORMAT_ABGR8888;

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
    return Surface(SDL_ConvertSurfaceFormat(handler.image.get(), rgba, 0));
}

uint8_t *pixelAt(const SDL_Surface &surface, int x, int y) {
    return static_cast<uint8_t *>(surface.pixels) + static_cast<size_t>(y) * surface.pitch + 4 * x;
}

void copyRect(const SDL_Surface &from, const IntRect &inside, uint8_t *pixels) {
    SDL_ConvertPixels(inside.w, inside.h, rgba, pixelAt(from, inside.x, inside.y), from.pitch, rgba, pixels, 4 * inside.w);
}

} // namespace

Surface SparseBitmap::read(const IntRect &inside) const {
    Surface part(SDL_CreateRGBSurfaceWithFormat(0, inside.w, inside.h, 32, rgba));
    if (!part)
        throw Exception(Exception::SDLError, "Error reading '%s': %s", name.c_str(), SDL_GetError());
    if (isSparse())
        readTiles(inside, pixelAt(*part, 0, 0));
    else if (isInColumns())
        readColumns(inside, pixelAt(*part, 0, 0));
    else
        copyRect(**megaSurface, inside, pixelAt(*part, 0, 0));
    return part;
}

void SparseBitmap::readTiles(const IntRect &inside, uint8_t *pixels) const {
    const kirin_status status = kirin_tileset_read(stored->handle, inside.x, inside.y, inside.w, inside.h, pixels,
                                                   size_t{4} * inside.w * inside.h);
    if (status == KIRIN_OK)
        return;
    if (status != KIRIN_FORKED) {
        loss = lastError(); // which libkirin has logged
        return;
    }
    Surface &original = stored->original;
    if (!original && loss.empty())
        original = decodeAsThePlayerDoes(name.c_str());
    if (original && original->w == width && original->h == height)
        copyRect(*original, inside, pixels);
    else if (loss.empty())
        log(loss = name + ": a forked child needs the image, which has changed or is gone");
}

void SparseBitmap::readColumns(const IntRect &inside, uint8_t *pixels) const {
    const Columns layout = columns();
    DrawInterruption interruption;
    FBO::bind(FBO::ID(texture->fbo.gl));
    for (int column = layout.first(inside); column <= layout.last(inside); ++column) {
        const IntRect part = layout.toCopy(inside, column);
        const int top = std::max(part.y, 0), bottom = std::min(part.y + part.h, layout.height);
        gl.ReadPixels(part.x, top, part.w, bottom - top, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels + size_t{4} * part.w * (top - part.y));
    }
}

// It serves a mega surface too, which older players refuse to read.
bool SparseBitmap::peekPixel(int x, int y, Color &color) {
    if (!givesSize() || isInColumns())
        return false;
    IntRect at(x, y, 1, 1);
    moveToImage(at);
    if (at.x < 0 || at.y < 0 || at.x >= width || at.y >= height)
        return loss.empty();
    const uint8_t *pixel = isSparse() ? findInTile(at) : pixelAt(**megaSurface, at.x, at.y);
    color = Color(pixel[0], pixel[1], pixel[2], pixel[3]);
    return loss.empty();
}

const uint8_t *SparseBitmap::findInTile(const IntRect &at) const {
    const IntRect tile = tileAround(at);
    if (!(tile == stored->recentTile))
        readTiles(tile, stored->recentPixels);
    stored->recentTile = loss.empty() ? tile : IntRect();
    return stored->recentPixels + 4 * ((at.y - tile.y) * tile.w + at.x - tile.x);
}

bool SparseBitmap::getPixel(int &x, int &y, Color &color, TemporaryPixels &pixels) {
    if (isInColumns() && givesSize()) {
        moveToColumns(x, y);
        pixels.useOwn(*this);
    }
    const bool peeked = peekPixel(x, y, color);
    throwIfLost();
    return peeked;
}

void SparseBitmap::loadForReading(const char *method, TemporaryPixels &pixels) {
    if (!isInColumns())
        loadWhole(method);
    if (givesSize() && form != Form::megaSurface)
        pixels.useSurface(*this, readAll());
    throwIfLost();
}

void SparseBitmap::throwIfLost() const {
    if (!loss.empty())
        throw Exception(Exception::MKXPError, "%s", loss.c_str());
}

} // namespace kirin
