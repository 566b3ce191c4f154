// The textures that sparse bitmaps are drawn from. libkirin decides which tile
// has which slot; this uploads them. None of these textures has a framebuffer:
// a compressed one cannot, and drivers that need subImageFix lose uploads to one.
#pragma once

#include <cstdint>

struct SDL_Surface;

namespace kirin {

class Sparse;

// Slots lie in square textures of this side, added as needed.
const int pageSide = 512;

// Where a tile lies. It stays there while the epoch that it was found in lasts.
struct TilePlace {
    unsigned texture = 0; // 0 if libkirin cannot give the tile: it is lost, or this is a forked child
    int x = 0, y = 0;
    const uint32_t *epoch = nullptr;
    uint32_t epochFound = 0;

    bool isCurrent() const { return epoch && *epoch == epochFound; }
};

// Finds a tile, and loads it if need be. This changes the bound texture.
TilePlace placeTile(const Sparse &sparse, int tile);

// A texture for a rectangle that is no single tile.
class Cutout {
public:
    Cutout() = default;
    Cutout(const Cutout &) = delete;
    Cutout &operator=(const Cutout &) = delete;
    ~Cutout() { clear(); }

    void upload(const SDL_Surface &pixels);
    void clear();
    unsigned texture() const { return id; }

private:
    unsigned id = 0;
};

} // namespace kirin
