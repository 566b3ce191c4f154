#include "stored_image.h"

#include "draw_rules.h"
#include "mounts.h"

#include "exception.h"
#include "filesystem.h"
#include "glstate.h"
#include "sharedstate.h"

#include <SDL.h>
#include <SDL_image.h>
#include <physfs.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace kirin {
namespace {

const Uint32 rgba = SDL_PIXELFORMAT_ABGR8888;

// Builds of one SDL_image can have different JPEG decoders, so the player's place is part of it.
const char *decoderName() {
    const SDL_version &is = *IMG_Linked_Version();
    static const std::string name =
        "SDL_image " + std::to_string(SDL_VERSIONNUM(is.major, is.minor, is.patch)) + " in " + PHYSFS_getBaseDir();
    return name.c_str();
}

// The player would convert it in the same way.
bool convert(SDL_Surface *&surface) {
    if (surface && surface->format->format != rgba)
        if (SDL_Surface *converted = SDL_ConvertSurfaceFormat(surface, rgba, 0))
            SDL_FreeSurface(std::exchange(surface, converted));
    return surface && surface->format->format == rgba && surface->pitch == 4 * surface->w;
}

} // namespace

Pixels newPixels(int width, int height) {
    const std::shared_ptr<void> memory(SDL_malloc(size_t{4} * width * height), SDL_free);
    const Pixels pixels(memory ? viewOf(memory.get(), width, height) : nullptr,
                        [memory](SDL_Surface *surface) { SDL_FreeSurface(surface); });
    if (!pixels)
        throw Exception(Exception::SDLError, "Out of memory for %dx%d pixels", width, height);
    return pixels;
}

SDL_Surface *viewOf(void *pixels, int width, int height) {
    return SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, 4 * width, rgba);
}

uint8_t *pixelAt(const SDL_Surface &surface, int x, int y) {
    return static_cast<uint8_t *>(surface.pixels) + static_cast<size_t>(y) * surface.pitch + 4 * x;
}

void copyRect(const SDL_Surface &from, const IntRect &inside, uint8_t *to, int pitch) {
    SDL_ConvertPixels(inside.w, inside.h, rgba, pixelAt(from, inside.x, inside.y), from.pitch, rgba, to, pitch);
}

std::shared_ptr<StoredImage> StoredImage::openOptimized(const char *name) {
    kirin_tileset handle;
    kirin_tileset_info info;
    if (kirin_tileset_open(session.game, name, &handle, &info) != KIRIN_OK)
        return nullptr;
    const auto image = std::make_shared<StoredImage>();
    image->name = name;
    image->handle = handle;
    image->format = info.format;
    image->info = {info.width, info.height, 1};
    image->isOptimized = true;
    return seesWhatThePlayerDoes() ? image : nullptr;
}

struct StoredImage::Loader : FileSystem::OpenHandler {
    Loader(const char *name, const Decoder &decoder, bool mayBeOptimized) : name(name), decoder(decoder), mayBeOptimized(mayBeOptimized) {}

    bool tryRead(SDL_RWops &ops, const char *extension) override {
        kirin_image_file file = {name, nullptr, 0, glState.caps.maxTexSize, "", nullptr, 0, 0};
        const kirin_status status = tryLibrary(ops, file);
        if (status == KIRIN_OK)
            return SDL_RWclose(&ops), true;
        SDL_RWseek(&ops, 0, RW_SEEK_SET);
        if (!decoder.tryRead(ops, extension))
            return false;
        if (status == KIRIN_UNSUPPORTED && convert(decoder.surface)) {
            file.pixels = pixelAt(*decoder.surface, 0, 0);
            file.width = decoder.surface->w;
            file.height = decoder.surface->h;
            if (open(file) == KIRIN_OK)
                image->adopt(std::exchange(decoder.surface, nullptr));
        }
        return true;
    }

    // Most images are small, so those take the fewest calls: on Windows each costs system calls.
    kirin_status tryLibrary(SDL_RWops &ops, kirin_image_file &file) {
        kirin_image_info size;
        if (SDL_RWread(&ops, start, 1, sizeof start) != sizeof start)
            return KIRIN_NOT_FOUND;
        if (kirin_image_decode(session.game, start, sizeof start, &size, nullptr, 0) == KIRIN_TOO_SMALL &&
            std::max(size.width, size.height) <= file.texture_limit)
            return readRest(ops, file) && decodeSmall(file, size) ? KIRIN_OK : KIRIN_NOT_FOUND;
        if (std::exchange(mayBeOptimized, false) && (image = openOptimized(name)))
            return KIRIN_OK;
        const bool isLarge = kirin_image_probe(session.game, start, sizeof start, file.texture_limit) == KIRIN_OK;
        return isLarge && readRest(ops, file) ? open(file) : KIRIN_NOT_FOUND;
    }

    bool decodeSmall(const kirin_image_file &file, kirin_image_info size) {
        SDL_Surface *&to = decoder.surface = SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, rgba);
        if (to && kirin_image_decode(session.game, file.bytes, file.length, &size, pixelAt(*to, 0, 0), to->pitch * to->h) != KIRIN_OK)
            SDL_FreeSurface(std::exchange(to, nullptr));
        return to != nullptr;
    }

    bool readRest(SDL_RWops &ops, kirin_image_file &file) {
        const Sint64 length = SDL_RWsize(&ops);
        bytes.reset(length >= KIRIN_PROBE_BYTES && length <= KIRIN_MAX_IMAGE_FILE ? new (std::nothrow) uint8_t[length] : nullptr);
        if (!bytes)
            return false;
        file.bytes = static_cast<uint8_t *>(std::memcpy(bytes.get(), start, sizeof start));
        file.length = length;
        file.decoder = decoderName();
        return SDL_RWread(&ops, &bytes[sizeof start], 1, file.length - sizeof start) == file.length - sizeof start;
    }

    kirin_status open(const kirin_image_file &file) {
        const auto opened = std::make_shared<StoredImage>();
        opened->name = name;
        const kirin_status status = kirin_image_open(session.game, &file, &opened->handle, &opened->info);
        image = status == KIRIN_OK ? opened : nullptr;
        return status;
    }

    const char *name;
    const Decoder &decoder;
    bool mayBeOptimized;
    uint8_t start[KIRIN_PROBE_BYTES];
    std::unique_ptr<uint8_t[]> bytes;
    std::shared_ptr<StoredImage> image;
};

std::shared_ptr<StoredImage> StoredImage::load(const char *name, const Decoder &decoder, bool mayBeOptimized) {
    Loader loader(name, decoder, mayBeOptimized);
    shState->fileSystem().openRead(loader, name);
    return loader.image;
}

void StoredImage::adopt(SDL_Surface *decoded) {
    surface.reset(decoded, SDL_FreeSurface);
    filled.clear();
}

// Loading the image again mends a damaged cache. A forked child, which has no libkirin,
// gets the player's own surface that way.
bool StoredImage::mend(kirin_status status) {
    if (!loss.empty() || (status != KIRIN_FORKED && (status != KIRIN_FAILED || isOptimized)))
        return false;
    SDL_Surface *decoded = nullptr;
    const auto decode = [&](SDL_RWops &ops, const char *type) { return (decoded = IMG_LoadTyped_RW(&ops, 1, type)) != nullptr; };
    try {
        load(name.c_str(), {decode, decoded}, false); // optimized files would not mend the cache
    } catch (const Exception &) {
        return false;
    }
    if (status == KIRIN_FORKED && convert(decoded) && decoded->w == info.width && decoded->h == info.height)
        adopt(std::exchange(decoded, nullptr));
    SDL_FreeSurface(decoded);
    return true;
}

void StoredImage::read(const IntRect &inside, uint8_t *to, int pitch) {
    const auto attempt = [&]() -> kirin_status {
        if (surface && filled.empty())
            return copyRect(*surface, inside, to, pitch), KIRIN_OK;
        return kirin_image_read(handle, inside.x, inside.y, inside.w, inside.h, to, pitch, size_t{1} * pitch * inside.h);
    };
    kirin_status status = attempt();
    if (status == KIRIN_OK || (mend(status) && (status = attempt()) == KIRIN_OK))
        return;
    for (int row = 0; row < inside.h; ++row)
        std::memset(to + size_t{1} * row * pitch, 0, 4 * inside.w);
    if (!loss.empty())
        return;
    if (status == KIRIN_FORKED)
        log(loss = name + ": a forked child needs the image, which has changed or is gone");
    else if (status == KIRIN_FAILED && !isOptimized)
        log(loss = name + ": some of its pixels are lost: its cached tiles are damaged, and the image has changed or is gone");
    else
        loss = lastError(); // which libkirin has logged
}

const uint8_t *StoredImage::tileAt(Vec2i pixel) {
    const int column = pixel.x / tileSize, row = pixel.y / tileSize;
    tiles.resize(tilesFor(info.width) * tilesFor(info.height));
    std::unique_ptr<uint8_t[]> &tile = tiles[row * tilesFor(info.width) + column];
    if (!tile) {
        tile.reset(new uint8_t[KIRIN_TILE_BYTES(KIRIN_RGBA)]);
        read(clippedTo(IntRect(column * tileSize, row * tileSize, tileSize, tileSize), info.width, info.height), tile.get(), 4 * tileSize);
    }
    return tile.get();
}

const uint8_t *StoredImage::pixel(Vec2i at) {
    const int run = 8 * tileSize; // these tiles share pages of the surface, and one call reads them all
    if (!surface || (!filled.empty() && !filled[at.y / tileSize * tilesFor(info.width) + at.x / tileSize]))
        surfaceWith(clippedTo(IntRect(at.x / run * run, at.y, run, 1), info.width, info.height));
    return pixelAt(*surface, at.x, at.y);
}

const Pixels &StoredImage::surfaceWith(const IntRect &inside) {
    const int perRow = tilesFor(info.width);
    if (!surface) {
        surface = newPixels(info.width, info.height);
        filled.assign(perRow * tilesFor(info.height), false);
    }
    // One read takes all that is missing.
    IntRect missing;
    const IntRect span = tilesUnder(inside), all(0, 0, info.width, info.height);
    for (int y = span.y; y < span.y + span.h && !filled.empty(); ++y)
        for (int x = span.x; x < span.x + span.w; ++x)
            if (!std::exchange(filled[y * perRow + x], true)) {
                const IntRect tile(x * tileSize, y * tileSize, tileSize, tileSize);
                SDL_UnionRect(&missing, &tile, &missing);
            }
    if (missing.w > 0 && SDL_IntersectRect(&missing, &all, &missing)) {
        const Pixels target = surface; // a forked child replaces it meanwhile
        read(missing, pixelAt(*target, missing.x, missing.y), target->pitch);
    }
    return surface;
}

} // namespace kirin
