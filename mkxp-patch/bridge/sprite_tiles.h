// Lets a Sprite show a sparse bitmap. A sprite remembers where its tile lies, so
// a frame in which its rectangle stays the same makes no call into libkirin.
#pragma once

#include "sparse.h"
#include "tile_pool.h"

#include "etc-internal.h"

class Sprite;
struct Rect;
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

// While the player works something out for a sprite whose bitmap is in columns, it
// sees the script's copy, and the sprite's rectangle folded onto that.
struct FoldedSprite {
    ~FoldedSprite() {
        if (rect)
            unfold();
    }
    void unfold();

    Loan loan;
    Rect *rect = nullptr;
    int x = 0, y = 0; // of the rectangle as the script set it
};

class SpriteTiles {
public:
    // In setBitmap: keeps the player from treating the bitmap as a mega surface.
    void assign(Sprite &sprite, Bitmap *bitmap, Loan &loan);

    // Before a frame: gives the sprite the ordinary bitmap or the columns, if only
    // they can draw it as the player would. After true, its coordinates must be set
    // afresh, and it must be prepared again.
    bool handOver(Bitmap *bitmap);

    // In draw: lends the pixels, and moves the texture coordinates onto them.
    template <class SpritePrivate> void lend(SpritePrivate &p, SpriteLoan &loan) {
        if (sprite)
            lend(*p.bitmap, p.quad, p.wave.active ? &p.wave.qArray : nullptr, p.efBushDepth, loan);
    }

    // The player is about to set these coordinates afresh.
    void quadRewritten(Bitmap *bitmap, FoldedSprite &scope) {
        if (sprite)
            restart(bitmap, scope);
    }
    void waveRewritten() { waveShift = foldShift; }

    // For whatever else the player works out from the rectangle and the bitmap's size.
    void fold(Bitmap *bitmap, FoldedSprite &scope) const {
        if (folded)
            foldRect(bitmap, scope);
    }

    // What has been added to a set of texture coordinates.
    struct Shift {
        int x = 0, y = 0;
    };

private:
    void lend(Bitmap &bitmap, Quad &quad, QuadArray<SVertex> *wave, float &bushEdge, SpriteLoan &loan);
    void restart(Bitmap *bitmap, FoldedSprite &scope);
    Shift foldRect(Bitmap *bitmap, FoldedSprite &scope) const;
    bool giveOrdinary(Bitmap *bitmap, const char *cause);
    bool resamples() const;
    Shift findPixels(Sparse &sparse, const IntRect &rect);

    Sprite *sprite = nullptr; // set once it has been given a sparse bitmap
    bool handingOver = false, handedOver = false;
    bool resampled = false;     // in this frame
    bool quadShowsTile = false; // its coordinates are on `place`
    bool folded = false;        // its coordinates are on the columns
    Shift quadShift, waveShift;
    Shift foldShift; // that of the rectangle as the player last saw it

    unsigned serial = 0; // of the bitmap that the rest is about
    int tile = 0;        // or 0 for the cutout
    TilePlace place;
    Cutout cutout;
    IntRect cutoutRect;
};

} // namespace kirin
