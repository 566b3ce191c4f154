#include "sparse_sprite.h"

#include "gl_thread.h"
#include "session.h"

#include "bitmap.h"
#include "etc.h"
#include "quad.h"
#include "quadarray.h"
#include "sprite.h"

namespace kirin {
namespace {

// The part of the texture that the vertices show.
template <class Vertices> IntRect shown(const Vertices &vertices) {
    Vec2 low = vertices[0].texPos, high = low;
    for (const auto &v : vertices) {
        low = Vec2(std::min(low.x, v.texPos.x), std::min(low.y, v.texPos.y));
        high = Vec2(std::max(high.x, v.texPos.x), std::max(high.y, v.texPos.y));
    }
    const int x = std::floor(low.x), y = std::floor(low.y);
    return IntRect(x, y, std::ceil(high.x) - x, std::ceil(high.y) - y);
}

template <class Vertices> void shiftTexture(Vertices &vertices, Vec2i shift) {
    for (auto &v : vertices)
        v.texPos = Vec2(v.texPos.x + shift.x, v.texPos.y + shift.y);
}

// Only the GPU gets the shifted vertices. The player's own stay as it set them.
void uploadShifted(Quad &quad, SimpleQuadArray *wave, Vec2i shift) {
    shiftTexture(quad.vert, shift);
    quad.updateBuffer();
    quad.vboDirty = false;
    shiftTexture(quad.vert, -shift); // whole numbers, so nothing is rounded
    if (wave) {
        auto own = wave->vertices;
        shiftTexture(wave->vertices, shift);
        wave->commit();
        wave->vertices.swap(own);
    }
}

} // namespace

void SparseSprite::assign(Sprite &owner, Bitmap *bitmap, Overrides &overrides) {
    if (!bitmap || assigningWhole)
        return;
    SparseBitmap &image = SparseBitmap::of(*bitmap);
    if (!image.isSparse() && !image.standsForColumns())
        return;
    sprite = &owner;
    hasWhole = false;
    overrides.pixels.useTexture(image, 0, bitmap->width(), bitmap->height());
}

void SparseSprite::beforeSettingQuad(Bitmap *bitmap, Overrides &overrides) {
    onColumns = sprite && bitmap && SparseBitmap::of(*bitmap).isInColumns() &&
                SparseBitmap::of(*bitmap).columns().holdInOne(sprite->getSrcRect().toIntRect());
    showColumns(bitmap, overrides);
}

void SparseSprite::showColumns(Bitmap *bitmap, Overrides &overrides) const {
    if (!onColumns || !bitmap || !SparseBitmap::of(*bitmap).isInColumns())
        return;
    SparseBitmap &image = SparseBitmap::of(*bitmap);
    Rect &rect = sprite->getSrcRect();
    const IntRect moved = image.columns().toCopy(rect.toIntRect());
    overrides.pixels.useOwn(image);
    overrides.rectX.set(rect.x, moved.x);
    overrides.rectY.set(rect.y, moved.y);
}

bool SparseSprite::loadIfNeeded(Bitmap *bitmap) {
    if (!sprite || !bitmap || !SparseBitmap::of(*bitmap).isManaged() || !sprite->getVisible())
        return false;
    SparseBitmap &image = SparseBitmap::of(*bitmap);
    const bool resamples = zoomResamples(sprite->getZoomX() * session.framebufferScale, session.filtersSprites) ||
                           zoomResamples(sprite->getZoomY() * session.framebufferScale, session.filtersSprites) ||
                           sprite->getAngle() != 0 || sprite->getWaveAmp() != 0;
    stale |= std::exchange(resampled, resamples) != resamples;

    const IntRect rect = sprite->getSrcRect().toIntRect();
    const bool hasBushOrPattern = sprite->getBushDepth() != 0 || sprite->getPattern();
    const Take take = spriteTakes(image, rect, hasBushOrPattern, resampled);
    if (take == Take::part || (take == Take::whole && hasWhole) || !threadCanDraw())
        return onColumns && !image.isInColumns();
    const char *cause = resampled && !hasBushOrPattern ? "a sprite's angle, wave or fractional zoom"
                                                      : "a sprite's bush, pattern or size";
    if (take == Take::columns) {
        image.loadColumns(cause);
        return !onColumns;
    }
    image.loadWhole(cause);
    return image.isManaged() && assignWhole(bitmap);
}

// The player shows a mega surface in its own way, which it chooses in setBitmap.
bool SparseSprite::assignWhole(Bitmap *bitmap) {
    const IntRect rect = sprite->getSrcRect().toIntRect();
    assigningWhole = hasWhole = true;
    try {
        sprite->setBitmap(nullptr);
        sprite->setBitmap(bitmap);
    } catch (const Exception &) {
        // This player's sprites cannot show a mega surface. Cutouts can.
    }
    assigningWhole = false;
    sprite->getSrcRect().set(rect.x, rect.y, rect.w, rect.h);
    return true;
}

void SparseSprite::beforeDrawing(Bitmap &bitmap, Quad &quad, SimpleQuadArray *wave, float &bushEdge,
                                 Overrides &overrides) {
    SparseBitmap &image = SparseBitmap::of(bitmap);
    if (!image.isManaged() || (onColumns && image.isInColumns())) {
        if (texture.id && threadCanDraw()) {
            texture.clear();
            uploadShifted(quad, wave, Vec2i());
        }
        if (image.isManaged())
            overrides.pixels.useOwn(image);
        return;
    }

    // Hundreds of sprites a frame show the tile that they showed in the last, and skip this.
    stale |= quad.vboDirty || wave || !texture.isCurrent(image);
    if (stale && threadCanDraw()) {
        const IntRect rect = wave && !wave->vertices.empty() ? shown(wave->vertices) : shown(quad.vert);
        // Another sprite may have had the columns replaced since this one was prepared.
        const IntRect inImage = onColumns ? image.columns().toImage(rect) : rect;
        texture.load(image, inImage, !resampled && image.holdsInOneTile(inImage));
        uploadShifted(quad, wave, texture.shift + inImage.pos() - rect.pos());
        stale = wave != nullptr;
    }
    overrides.pixels.useTexture(image, texture.id, texture.size.x, texture.size.y);
    // Older players place a bush, even one of no depth, by a texture coordinate.
    overrides.bushEdge.set(bushEdge, (bushEdge * image.height + texture.shift.y) / texture.size.y);
}

} // namespace kirin
