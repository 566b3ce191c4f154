// An image that is open in libkirin: a game's optimized tileset, or any large image
// from the cache. Clones of a bitmap share it.
#pragma once

#include "library.h"

#include "etc-internal.h"

#include <functional>
#include <memory>
#include <vector>

struct SDL_RWops;
struct SDL_Surface;

namespace kirin {

// Packed RGBA. Unlike SDL's own, its memory is not touched until it is written.
using Pixels = std::shared_ptr<SDL_Surface>;
Pixels newPixels(int width, int height);
// A surface of packed RGBA that belongs to someone else.
SDL_Surface *viewOf(void *pixels, int width, int height);
uint8_t *pixelAt(const SDL_Surface &surface, int x, int y);
// Copies a rectangle to rows that lie `pitch` bytes apart.
void copyRect(const SDL_Surface &from, const IntRect &inside, uint8_t *to, int pitch);

class StoredImage {
public:
    // The player's own way to decode a file, and where that leaves a surface.
    struct Decoder {
        std::function<bool(SDL_RWops &, const char *)> tryRead;
        SDL_Surface *&surface;
    };

    // Null unless the game has it optimized.
    static std::shared_ptr<StoredImage> openOptimized(const char *name);
    // Has the player find the file, and throws as that does. Null unless the image is
    // large. Any other has then been decoded, if it can be.
    static std::shared_ptr<StoredImage> load(const char *name, const Decoder &decoder, bool mayBeOptimized);
    ~StoredImage() { kirin_tileset_close(handle); }

    // Lost pixels are transparent, since a draw in progress cannot throw.
    void read(const IntRect &inside, uint8_t *to, int pitch);
    // A surface of the whole image's size, whose pixels are right in this rectangle.
    // Each tile is read into it once.
    const Pixels &surfaceWith(const IntRect &inside);
    const uint8_t *pixel(Vec2i at); // in that surface
    // The tile that holds a pixel, with rows of 32 pixels. It lasts as long as the image.
    const uint8_t *tileAt(Vec2i pixel);
    // After a call has failed with this status, says whether a second one can do better.
    bool mend(kirin_status status);

    std::string name;
    kirin_tileset handle = 0;
    kirin_format format = KIRIN_RGBA;
    kirin_image_info info = {};
    bool isOptimized = false;
    int wholeLoads = 0; // by the bitmaps that have shared it
    // Where each tile was last found in the pool, and how often that slot had changed by then.
    struct Place {
        int32_t slot;
        uint32_t changes;
    };
    std::vector<Place> places;
    std::string loss; // why some pixels could not be read

private:
    struct Loader;
    void adopt(SDL_Surface *decoded);

    std::vector<std::unique_ptr<uint8_t[]>> tiles;
    Pixels surface;
    std::vector<char> filled; // for each tile; empty if all are
};

} // namespace kirin
