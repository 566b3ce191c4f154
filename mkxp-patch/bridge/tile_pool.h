// The textures that sprites and blits draw from. libkirin decides which tile has which
// slot; this uploads them. The slots' textures have no framebuffer: a compressed one
// cannot, and drivers that need subImageFix lose uploads to one.
#pragma once

#include "sparse_bitmap.h"

#include <functional>

namespace kirin {

// A row of tile-sized slots, which libkirin gives out.
class Slots {
public:
    using Store = std::function<void(int slot, const uint8_t *pixels)>;

    Slots(kirin_format format, int count, Store store);
    Slots(const Slots &) = delete;
    ~Slots() { kirin_atlas_close(handle); }

    // Gives the slot of the tile that holds a pixel, after storing any tiles that it had
    // to load. It gives -1 if the tile is lost, or this is a forked child.
    int find(const SparseBitmap &image, int x, int y);

    uint32_t epoch = 0; // changes whenever a tile loses its slot

private:
    kirin_atlas handle = 0;
    const size_t tileBytes;
    const Store store;
};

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
    bool isCurrent(const SparseBitmap &image) const { return serial == image.serial && (!epoch || *epoch == epochFound); }
    // A cutout has one, since the player's two ways to blit differ past the image's edge.
    unsigned framebuffer() const;

    unsigned id = 0;
    Vec2i size{1, 1};
    Vec2i shift; // from the image's coordinates to the texture's

private:
    bool findTile(const SparseBitmap &image);
    void cutOut(const SparseBitmap &image);

    unsigned serial = 0;
    IntRect part;
    std::shared_ptr<Cutout> cutout;
    // A tile stays where it is while the epoch that it was found in lasts.
    const uint32_t *epoch = nullptr;
    uint32_t epochFound = 0;
};

} // namespace kirin
