// The textures that sprites and blits draw from. libkirin decides which tile has which
// slot; this uploads them. The slots' textures have no framebuffer: a compressed one
// cannot, and drivers that need subImageFix lose uploads to one.
#pragma once

#include "sparse_bitmap.h"

#include <cstring>
#include <functional>

namespace kirin {

// Slots lie in square textures of this side, added as needed.
const int pageSide = 512;

// Copies a part of a tile, whose rows are 128 bytes long, to rows that lie `pitch` bytes apart.
inline void copyRows(uint8_t *to, int pitch, const uint8_t *from, int width, int rows) {
    const int rowBytes = 4 * tileSize;
    if (width == tileSize) // a copy of a fixed length needs no call
        for (int row = 0; row < rows; ++row)
            std::memcpy(to + row * pitch, from + row * rowBytes, rowBytes);
    else
        for (int row = 0; row < rows; ++row)
            std::memcpy(to + row * pitch, from + row * rowBytes, 4 * width);
}

// A row of tile-sized slots, which libkirin gives out.
class Slots {
public:
    using Store = std::function<void(int slot, std::shared_ptr<const uint8_t> pixels)>;

    Slots(kirin_format format, int count, Store store);
    Slots(const Slots &) = delete;
    ~Slots() { kirin_atlas_close(handle); }

    // Gives the slot of the tile that holds a pixel, after storing any tiles that it had
    // to load. It gives -1 if the tile is lost, or this is a forked child.
    int find(const SparseBitmap &image, int x, int y);

    uint32_t epoch = 0; // changes whenever a tile loses its slot
    Pixels room;        // if set, tiles are read into this where they fit, and `store` must not keep them

private:
    kirin_atlas handle = 0;
    const size_t tileBytes;
    const Store store;
};

struct PooledTile {
    unsigned page;
    Vec2i shift;             // from the image's coordinates to the page's
    const uint32_t *changes; // of its slot, which holds the tile until this changes
    bool isOpaque;
};

// Finds the tile that holds a pixel, and fails where Slots::find does or this thread cannot
// draw. Draws that were held back are made before one of their tiles gives way.
bool findTile(const SparseBitmap &image, Vec2i pixel, PooledTile &tile);
// Uploads the tiles that have been loaded since the last call. This changes the bound texture.
void uploadTiles();
// The same, for one who is about to make all the draws that were held back.
void uploadHeldTiles();

// A texture with a rectangle of an image. Its bitmap keeps it for whoever wants that rectangle next.
struct Cutout {
    Cutout(const SparseBitmap &image, const IntRect &part);
    Cutout(const Cutout &) = delete;
    ~Cutout();

    unsigned texture, framebuffer = 0;
};

// A texture that holds a part of an image. One tile lies in a texture that all share.
// Any other part is a cutout.
class PartTexture {
public:
    // Makes it hold a rectangle inside the image, or the whole tile in which that lies.
    // This changes the bound texture, and nothing in a thread that cannot draw.
    void load(const SparseBitmap &image, const IntRect &inside, bool isOneTile);
    void clear() { *this = PartTexture(); }
    bool isCurrent(const SparseBitmap &image) const { return serial == image.serial && (!changes || *changes == changesSeen); }
    // A cutout has one, since the player's two ways to blit differ past the image's edge.
    unsigned framebuffer() const;

    unsigned id = 0;
    Vec2i size{1, 1};
    Vec2i shift; // from the image's coordinates to the texture's

private:
    void cutOut(const SparseBitmap &image);

    unsigned serial = 0;
    IntRect part;
    std::shared_ptr<Cutout> cutout;
    const uint32_t *changes = nullptr; // of a tile's slot
    uint32_t changesSeen = 0;
};

} // namespace kirin
