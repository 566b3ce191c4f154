// Draws the sprites of a map in a few calls. Within a scene that shows tiles, plain
// sprites are held back and sorted into groups, but for those that others hide.
// The player's own Sprite::draw then runs once for each group, for its first sprite, and
// draws the quads of them all.
#pragma once

#include "tile_pool.h"

namespace kirin {

// What a sprite must share with the others of its group.
struct SpriteLook {
    const void *bitmap; // null for a tile
    unsigned page;      // of a tile
    int opacity, blendType;
    bool invert;
    Vec4 tone, color;

    bool operator==(const SpriteLook &o) const {
        return page == o.page && bitmap == o.bitmap && opacity == o.opacity && blendType == o.blendType &&
               invert == o.invert && tone == o.tone && color == o.color;
    }
};

// A sprite that is upright, and whose texels cover whole pixels.
struct PlainSprite {
    SpriteLook look;
    IntRect from, to;
    bool covers;         // it is opaque throughout
    SparseBitmap *image; // of a tile
    // These are the player's own, and are changed while it draws a group.
    float *matrix, *bushEdge;
    bool *waves;
    void *sprite;
    void (*draw)(void *sprite);
};

// Lives through one Scene::composite.
class SpriteRun {
public:
    // The scene keeps hadTiles from one frame to the next.
    explicit SpriteRun(bool &hadTiles);
    ~SpriteRun() {
        drawHeld();
        current = outer;
        takesAll = outerTakesAll;
    }

    // This comes before anything else is drawn.
    static void drawHeld() {
        if (holdsAny)
            drawGroups();
    }

    // In Sprite::draw: after true the sprite has been held back. After false it is its turn.
    template <class SpritePrivate> static bool hold(SpritePrivate &p, bool flashing, void *sprite, void (*draw)(void *));

    // In place of the sprite's own quads: after true its group has been drawn.
    static bool drawGroup() { return isDrawingGroup() && (drawQuads(), true); }
    static bool isDrawingGroup() { return group >= 0; }

private:
    static bool hold(PlainSprite &sprite, const Vec2 (&corners)[4]);
    static void drawGroups();
    static void drawQuads();

    static SpriteRun *current; // null while the groups are drawn
    static bool takesAll;      // the scene has tiles, so its other sprites are worth holding back too
    static bool isLost;        // this thread cannot draw
    static bool holdsAny;
    static int group;

    bool &hadTiles;
    SpriteRun *const outer;
    const bool outerTakesAll;
};

template <class SpritePrivate> bool SpriteRun::hold(SpritePrivate &p, bool flashing, void *sprite, void (*draw)(void *)) {
    SparseBitmap &image = SparseBitmap::of(*p.bitmap);
    if ((!takesAll && !image.isSparse()) || !current)
        return false;
    if (isLost)
        return true;
    if (flashing || p.wave.active || p.bushDepth != 0 || p.pattern || p.trans.getRotation() != 0)
        return drawHeld(), false;
    PlainSprite plain{{p.bitmap, 0, p.opacity.unNorm, p.blendType, p.invert, p.tone->norm, p.color->norm},
                      {}, {}, p.opacity == 255 && p.blendType == 0, &image, const_cast<float *>(p.trans.getMatrix()), &p.efBushDepth, &p.wave.active, sprite, draw};
    const auto &v = p.quad.vert;
    return hold(plain, {v[0].texPos, v[2].texPos, v[0].pos, v[2].pos}) || (drawHeld(), false);
}

} // namespace kirin
