// Lets a Sprite show a sparse bitmap. A sprite remembers where its tile lies, so
// a frame in which its rectangle stays the same makes no call into libkirin.
#pragma once

#include "sparse.h"
#include "tile_pool.h"

#include "etc-internal.h"

class Sprite;
struct Quad;
struct SVertex;
template <class VertexType> struct QuadArray;

namespace kirin {

// Older players place a sprite's bush, even one of no depth, by a texture
// coordinate. That is moved with the others, for the length of the draw.
struct SpriteLoan : Loan {
    ~SpriteLoan() {
        if (bushEdge)
            *bushEdge = ownBushEdge;
    }
    float *bushEdge = nullptr;
    float ownBushEdge = 0;
};

class SpriteTiles {
public:
    // In setBitmap: keeps the player from treating the bitmap as a mega surface.
    void assign(Sprite &sprite, Bitmap *bitmap, Loan &loan);

    // Before a frame: gives the sprite the ordinary bitmap if only that can
    // draw it as the player would. After true, it must be prepared again.
    bool handOver(Bitmap *bitmap);

    // In draw: lends the pixels, and moves the texture coordinates onto them.
    template <class SpritePrivate> void lend(SpritePrivate &p, SpriteLoan &loan) {
        if (sprite)
            lend(*p.bitmap, p.quad, p.wave.active ? &p.wave.qArray : nullptr, p.efBushDepth, loan);
    }

    // The player is about to set these coordinates afresh.
    void quadRewritten() { quadShift = {}, quadShowsTile = false; }
    void waveRewritten() { waveShift = {}; }

    // What has been added to a set of texture coordinates.
    struct Shift {
        int x = 0, y = 0;
    };

private:
    void lend(Bitmap &bitmap, Quad &quad, QuadArray<SVertex> *wave, float &bushEdge, SpriteLoan &loan);
    bool resamples() const;
    Shift findPixels(Sparse &sparse, const IntRect &rect);

    Sprite *sprite = nullptr; // set once it has been given a sparse bitmap
    bool handingOver = false, handedOver = false;
    bool resampled = false;     // in this frame
    bool quadShowsTile = false; // its coordinates are on `place`
    Shift quadShift, waveShift;

    unsigned serial = 0; // of the bitmap that the rest is about
    int tile = 0;        // or 0 for the cutout
    TilePlace place;
    Cutout cutout;
    IntRect cutoutRect;
};

} // namespace kirin
