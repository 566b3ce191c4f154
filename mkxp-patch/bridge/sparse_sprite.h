// Lets a Sprite show a sparse bitmap. A plain one that shows a tile is drawn by SpriteRun.
#pragma once

#include "sprite_run.h"

class Sprite;
struct Quad;
struct SVertex;
template <class VertexType> struct QuadArray;

namespace kirin {

struct VertexMove;

class SparseSprite {
public:
    // What one of the player's functions sees in place of the real values.
    struct Overrides {
        TemporaryPixels pixels;
        TemporaryValue<int> rectX, rectY;
        TemporaryValue<float> bushEdge;
    };

    // In setBitmap: keeps the player from treating the bitmap as a mega surface.
    void assign(Sprite &sprite, Bitmap *bitmap, Overrides &overrides);

    // While the player works something out for a sprite whose bitmap is in columns, it
    // sees the script's copy, and the sprite's rectangle moved onto that. The choice
    // is made when it sets the quad.
    void beforeSettingQuad(Bitmap *bitmap, Overrides &overrides);
    void showColumns(Bitmap *bitmap, Overrides &overrides) const;

    // Before a frame: loads the whole image or the columns, if only they can be drawn as the
    // player would. After true, the sprite's quad must be set and it must be prepared again.
    template <class SpritePrivate> bool loadIfNeeded(SpritePrivate &p) { return sprite && !showsOneTile(p) && load(p.bitmap); }

    // In draw: gives the bitmap a texture with the sprite's pixels, and points the vertices
    // at them. After true, it has been drawn piece by piece with drawAgain().
    template <class SpritePrivate, class Draw> bool beforeDrawing(SpritePrivate &p, Overrides &overrides, Draw drawAgain) {
        if (!sprite || SpriteRun::isDrawingGroup())
            return false;
        const Drawing drawing{*p.bitmap, p.quad, p.wave.active ? &p.wave.qArray : nullptr, p.efBushDepth, p.trans.getMatrix()};
        return beforeDrawing(drawing, overrides) && (drawInPieces(drawing, drawAgain), true);
    }

    static bool refusesMega; // this player's sprites cannot show a mega surface

private:
    struct Drawing {
        Bitmap &bitmap;
        Quad &quad;
        QuadArray<SVertex> *wave;
        float &bushEdge;
        const float *matrix;

        IntRect shown() const;
        void upload(const VertexMove &move) const;
    };

    // This is so for hundreds of sprites in a frame.
    template <class SpritePrivate> bool showsOneTile(SpritePrivate &p) const {
        IntRect rect;
        return !resampled && p.bitmap && p.trans.getScale() == Vec2(1, 1) && p.trans.getRotation() == 0 && p.wave.amp == 0 &&
               p.bushDepth == 0 && !p.pattern && !SparseBitmap::of(*p.bitmap).hires &&
               wholeRect(p.quad.vert[0].texPos, p.quad.vert[2].texPos, rect) && SparseBitmap::of(*p.bitmap).holdsInOneTile(rect);
    }
    bool load(Bitmap *bitmap);
    bool beforeDrawing(const Drawing &drawing, Overrides &overrides);
    void drawInPieces(const Drawing &drawing, const std::function<void()> &drawAgain);
    void show(const Drawing &drawing, Overrides &overrides) const;
    bool assignWhole(Bitmap *bitmap);

    bool assigningWhole = false, hasWhole = false;
    bool inPieces = false;
    bool resampled = false; // in this frame
    bool onColumns = false; // the player's coordinates are those of the copy
    bool stale = false;     // the vertices on the GPU may not suit `texture`
    PartTexture texture;
    // It is set once the sprite has been given a sparse bitmap. Every other sprite reads
    // only this, so it comes last, next to the player's own first fields.
    Sprite *sprite = nullptr;
};

} // namespace kirin
