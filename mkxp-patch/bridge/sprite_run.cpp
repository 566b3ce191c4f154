#include "sprite_run.h"

#include "cover.h"
#include "draw_order.h"
#include "gl_thread.h"
#include "quad_groups.h"
#include "session.h"

namespace kirin {

SpriteRun *SpriteRun::current = nullptr;
bool SpriteRun::takesAll = false, SpriteRun::isLost = false, SpriteRun::holdsAny = false;
int SpriteRun::group = -1;

static std::vector<PlainSprite> held;
static bool hasDrawnGroups = false;

// A sprite that is drawn in a group leaves its own quad to be uploaded later. In a thread
// without a context, the player would take that for done.
SpriteRun::SpriteRun(bool &hadTiles) : hadTiles(hadTiles), outer(std::exchange(current, this)), outerTakesAll(takesAll) {
    isLost = hasDrawnGroups && !threadCanDraw();
    takesAll = isLost || std::exchange(hadTiles, false);
}

// The corners are the top left and bottom right ones, in the texture and then on the sprite.
bool SpriteRun::hold(PlainSprite &sprite, const Vec2 (&corners)[4]) {
    const float *m = sprite.matrix;
    const auto onScreen = [m](const Vec2 &at) { return Vec2(m[0] * at.x + m[12], m[5] * at.y + m[13]); };
    if (session.hires || m[0] <= 0 || m[5] <= 0 || zoomResamples(m[0], session.filtersSprites) || zoomResamples(m[5], session.filtersSprites) ||
        !wholeRect(corners[0], corners[1], sprite.from) || !wholeRect(onScreen(corners[2]), onScreen(corners[3]), sprite.to))
        return false;
    if (sprite.to.w <= 0 || sprite.to.h <= 0) // older players turn one over whose rectangle is outside its bitmap
        return sprite.to.w == 0 || sprite.to.h == 0;

    if (sprite.image->isManaged()) {
        const IntRect shown = upright(sprite.from);
        PooledTile tile;
        if (!sprite.image->holdsInOneTile(shown) || !findTile(*sprite.image, shown.pos(), tile))
            return false;
        sprite.look.bitmap = nullptr;
        sprite.look.page = tile.page;
        sprite.from.setPos(sprite.from.pos() + tile.shift);
        sprite.covers &= tile.isOpaque;
        takesAll = current->hadTiles = true;
    } else {
        sprite.covers = false;
    }
    held.push_back(sprite);
    holdsAny = true;
    if (held.size() == QuadGroups::mostQuads)
        drawGroups();
    return true;
}

void SpriteRun::drawGroups() {
    static DrawOrder<SpriteLook> order;
    static std::vector<const PlainSprite *> firsts;
    QuadGroups &quads = QuadGroups::shared();
    TemporaryValue<SpriteRun *> drawing;
    drawing.set(current, nullptr);
    holdsAny = false;
    hasDrawnGroups = true;
    uploadHeldTiles();

    const auto tile = std::find_if(held.begin(), held.end(), [](const PlainSprite &sprite) { return sprite.look.page; });
    const IntRect &aligned = (tile == held.end() ? held.front() : *tile).to;
    order.clear(aligned.x, aligned.y);
    Cover cover(aligned.x, aligned.y);
    for (auto sprite = held.rbegin(); sprite != held.rend(); ++sprite)
        if (cover.hides(sprite->to))
            sprite->draw = nullptr;
        else if (sprite->covers)
            cover.add(sprite->to);

    firsts.clear();
    for (const PlainSprite &sprite : held) {
        if (!sprite.draw)
            continue;
        const size_t joined = order.add(sprite.look, sprite.to, false);
        quads.add(joined, sprite.from, sprite.to);
        if (joined == firsts.size())
            firsts.push_back(&sprite);
    }
    quads.upload(firsts.size());

    for (size_t i = 0; i < firsts.size(); ++i) {
        const PlainSprite &first = *firsts[i];
        TemporaryValue<int> drawn;
        TemporaryValue<bool> waves;
        TemporaryValue<float> matrix[4], bushEdge;
        TemporaryPixels pixels;
        if (first.look.page)
            pixels.useTexture(*first.image, first.look.page, pageSide, pageSide);
        drawn.set(group, i);
        waves.set(*first.waves, true); // the hook stands before the draw of a wave
        matrix[0].set(first.matrix[0], 1), matrix[1].set(first.matrix[5], 1);
        matrix[2].set(first.matrix[12], 0), matrix[3].set(first.matrix[13], 0);
        bushEdge.set(*first.bushEdge, 2); // older players have one at the bottom of the sprite's own rectangle
        first.draw(first.sprite);
    }
    held.clear();
}

void SpriteRun::drawQuads() {
    QuadGroups::shared().draw(group);
}

} // namespace kirin
