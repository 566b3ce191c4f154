#include "sprite_tiles.h"

#include "gl_thread.h"
#include "session.h"

#include "bitmap.h"
#include "etc.h"
#include "glstate.h"
#include "quad.h"
#include "quadarray.h"
#include "sprite.h"

#include <SDL.h>

#include <cmath>

namespace kirin {
namespace {

using Shift = SpriteTiles::Shift;

// The part of the image that the vertices show.
template <class V> IntRect shown(const V *vertices, size_t count, Shift shift) {
    if (count == 0)
        return IntRect();
    Vec2 low = vertices->texPos, high = low;
    for (const V *v = vertices; v != vertices + count; ++v) {
        low = Vec2(std::min(low.x, v->texPos.x), std::min(low.y, v->texPos.y));
        high = Vec2(std::max(high.x, v->texPos.x), std::max(high.y, v->texPos.y));
    }
    const int x = std::floor(low.x), y = std::floor(low.y);
    return IntRect(x - shift.x, y - shift.y, std::ceil(high.x) - x, std::ceil(high.y) - y);
}

template <class V> bool reshift(V *vertices, size_t count, Shift &current, Shift wanted) {
    if (current.x == wanted.x && current.y == wanted.y)
        return false;
    for (V *v = vertices; v != vertices + count; ++v) {
        v->texPos.x += wanted.x - current.x;
        v->texPos.y += wanted.y - current.y;
    }
    current = wanted;
    return true;
}

// Up to this zoom, no pixel's centre comes near the edge between two texels.
bool isWhole(double zoom) {
    return zoom == 1 || (zoom == std::floor(zoom) && zoom <= 16 && !session.filtersSprites);
}

} // namespace

void SpriteTiles::assign(Sprite &owner, Bitmap *bitmap, Loan &loan) {
    if (!bitmap || handingOver)
        return;
    Sparse &sparse = Sparse::of(*bitmap);
    if (!sparse.isSparse() && !sparse.standsForColumns())
        return;
    sprite = &owner;
    handedOver = false;
    loan.lendTexture(sparse, 0, bitmap->width(), bitmap->height());
}

void SpriteTiles::restart(Bitmap *bitmap, FoldedSprite &scope) {
    folded = bitmap && Sparse::of(*bitmap).isInColumns() &&
             Sparse::of(*bitmap).columns().holdInOne(sprite->getSrcRect().toIntRect());
    quadShift = foldShift = folded ? foldRect(bitmap, scope) : Shift();
    quadShowsTile = false;
}

Shift SpriteTiles::foldRect(Bitmap *bitmap, FoldedSprite &scope) const {
    if (!bitmap || !Sparse::of(*bitmap).isInColumns())
        return {};
    Sparse &sparse = Sparse::of(*bitmap);
    Rect &rect = sprite->getSrcRect();
    const IntRect onColumns = sparse.columns().fold(rect.toIntRect());
    scope.loan.hold(sparse);
    scope.rect = &rect;
    scope.x = std::exchange(rect.x, onColumns.x);
    scope.y = std::exchange(rect.y, onColumns.y);
    return {rect.x - scope.x, rect.y - scope.y};
}

void FoldedSprite::unfold() {
    rect->x = x;
    rect->y = y;
}

// Whether the picture depends on the texels around the rectangle, or on rounding.
bool SpriteTiles::resamples() const {
    return !isWhole(sprite->getZoomX() * session.framebufferScale) ||
           !isWhole(sprite->getZoomY() * session.framebufferScale) || sprite->getAngle() != 0 ||
           sprite->getWaveAmp() != 0;
}

bool SpriteTiles::handOver(Bitmap *bitmap) {
    if (!sprite || !bitmap)
        return false;
    Sparse &sparse = Sparse::of(*bitmap);
    if (!sparse.lendsPixels() || !sprite->getVisible())
        return false;
    resampled = resamples();

    // The shaders place a bush and a pattern by coordinates in the whole texture.
    const IntRect rect = sprite->getSrcRect().toIntRect();
    const bool needsWhole = sprite->getBushDepth() != 0 || sprite->getPattern() ||
                            (!quadShowsTile && sparse.surroundings(rect).h > glState.caps.maxTexSize);
    if ((!needsWhole && !resampled && !sparse.isInColumns()) || !threadCanDraw())
        return false;
    const char *cause = needsWhole ? "a sprite's bush, pattern or size" : "a sprite's angle, wave or fractional zoom";

    if (sparse.canHaveColumns() && sparse.columns().holdInOne(rect)) {
        sparse.makeColumns(cause);
        return !folded;
    }
    // No script could show this from columns, so a cutout is as good as the ordinary bitmap.
    if (handedOver || (!needsWhole && sparse.standsForColumns()))
        return false;
    return giveOrdinary(bitmap, cause);
}

bool SpriteTiles::giveOrdinary(Bitmap *bitmap, const char *cause) {
    Sparse &sparse = Sparse::of(*bitmap);
    sparse.makeOrdinary(cause);
    if (!sparse.lendsPixels())
        return false;
    const IntRect rect = sprite->getSrcRect().toIntRect();
    handingOver = handedOver = true;
    try {
        sprite->setBitmap(nullptr);
        sprite->setBitmap(bitmap);
    } catch (const Exception &) {
        // This player's sprites cannot show a mega surface. Cutouts can.
    }
    handingOver = false;
    sprite->getSrcRect().set(rect.x, rect.y, rect.w, rect.h);
    return true;
}

void SpriteTiles::lend(Bitmap &bitmap, Quad &quad, QuadArray<SVertex> *wave, float &bushEdge, SpriteLoan &loan) {
    Sparse &sparse = Sparse::of(bitmap);
    if (folded && sparse.isInColumns())
        return loan.hold(sparse);
    // Hundreds of sprites a frame show the tile that they showed in the last.
    if (!quadShowsTile || resampled || serial != sparse.serial() || !place.isCurrent()) {
        if (!threadCanDraw()) {
            if (sparse.lendsPixels())
                loan.lendTexture(sparse, 0, pageSide, pageSide);
            return;
        }
        folded = false;
        Shift wanted;
        if (sparse.lendsPixels())
            wanted = findPixels(sparse, wave ? shown(wave->vertices.data(), wave->vertices.size(), waveShift)
                                             : shown(quad.vert, 4, quadShift));
        else
            tile = 0, cutout.clear();

        if (!wave)
            quad.vboDirty |= reshift(quad.vert, 4, quadShift, wanted);
        else if (reshift(wave->vertices.data(), wave->vertices.size(), waveShift, wanted))
            wave->commit();
        quadShowsTile = tile && !wave;
    }
    if (!sparse.lendsPixels())
        return;

    const int height = tile ? pageSide : cutoutRect.h;
    loan.lendTexture(sparse, tile ? place.texture : cutout.texture(), tile ? pageSide : cutoutRect.w, height);
    loan.bushEdge = &bushEdge;
    loan.ownBushEdge = std::exchange(bushEdge, (bushEdge * sparse.height() + (wave ? waveShift : quadShift).y) / height);
}

// Readies the tile or the cutout, and returns what moves the rectangle onto it.
Shift SpriteTiles::findPixels(Sparse &sparse, const IntRect &rect) {
    if (serial != sparse.serial()) {
        serial = sparse.serial();
        tile = 0;
        cutout.clear();
    }

    const int before = std::exchange(tile, resampled ? 0 : sparse.tileHolding(rect));
    if (tile && (tile != before || !place.isCurrent()))
        place = placeTile(sparse, tile);
    if (tile && place.texture)
        return {place.x - rect.x / KIRIN_TILE_SIZE * KIRIN_TILE_SIZE, place.y - rect.y / KIRIN_TILE_SIZE * KIRIN_TILE_SIZE};

    tile = 0;
    IntRect around = sparse.surroundings(rect);
    around.h = std::min(around.h, glState.caps.maxTexSize);
    if (!cutout.texture() || !(around == cutoutRect)) {
        cutout.upload(*sparse.read(around));
        cutoutRect = around;
    }
    return {-around.x, -around.y};
}

} // namespace kirin
