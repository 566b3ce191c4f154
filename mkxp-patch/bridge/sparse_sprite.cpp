#include "sparse_sprite.h"

#include "gl_thread.h"
#include "session.h"
#include "vertices.h"

#include "bitmap.h"
#include "etc.h"
#include "glstate.h"
#include "sharedstate.h"
#include "sprite.h"

namespace kirin {

bool SparseSprite::refusesMega = false;

void SparseSprite::assign(Sprite &owner, Bitmap *bitmap, Overrides &overrides) {
    if (!bitmap || assigningWhole)
        return;
    SparseBitmap &image = SparseBitmap::of(*bitmap);
    if (!image.isSparse() && !image.standsForColumns() && !(refusesMega && image.isManaged()))
        return;
    sprite = &owner;
    hasWhole = inPieces = false;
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

bool SparseSprite::load(Bitmap *bitmap) {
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
    // Unless it is plain, the player's own way with a mega surface gives other pixels.
    const bool isPlain = !hasBushOrPattern && !resampled && !image.hires && sprite->getZoomX() == 1 && sprite->getZoomY() == 1 && !sprite->getMirror();
    if (!refusesMega)
        inPieces = isPlain && take == Take::whole && image.isCheaperInPieces(rect);
    if (inPieces && !refusesMega)
        return false;
    if (take == Take::part || (take == Take::whole && hasWhole) || !threadCanDraw())
        return onColumns && !image.isInColumns();
    const bool tooLarge = image.exceedsTexture(image.surroundings(rect));
    if (take == Take::whole && refusesMega && image.isOverLimit()) {
        inPieces |= tooLarge || image.hasCutTooMuch();
        return onColumns && !image.isInColumns();
    }
    const char *cause = hasBushOrPattern || tooLarge ? "a sprite's bush, pattern or size"
                        : resampled                  ? "a sprite's angle, wave or fractional zoom"
                                                     : nullptr;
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
    sprite->setBitmap(nullptr);
    sprite->setBitmap(bitmap);
    assigningWhole = false;
    sprite->getSrcRect().set(rect.x, rect.y, rect.w, rect.h);
    return true;
}

bool SparseSprite::beforeDrawing(const Drawing &d, Overrides &overrides) {
    SparseBitmap &image = SparseBitmap::of(d.bitmap);
    if (!image.isManaged() || (onColumns && image.isInColumns())) {
        if (texture.id && threadCanDraw()) {
            texture.clear();
            d.upload({Vec2i(), nullptr});
        }
        if (image.isManaged())
            overrides.pixels.useOwn(image);
        return false;
    }
    if (inPieces)
        return image.givesSize(); // as it does not while a piece is drawn

    stale |= d.quad.vboDirty || d.wave || !texture.isCurrent(image);
    if (stale && threadCanDraw()) {
        const IntRect rect = d.shown();
        // Another sprite may have had the columns replaced since this one was prepared.
        const IntRect inImage = onColumns ? image.columns().toImage(rect) : rect;
        const bool isOneTile = !resampled && image.holdsInOneTile(inImage);
        texture.load(image, resampled ? image.surroundings(inImage) : image.surroundings(inImage, 0), isOneTile);
        d.upload({texture.shift + inImage.pos() - rect.pos(), nullptr});
        stale = d.wave != nullptr;
    }
    show(d, overrides);
    return false;
}

void SparseSprite::show(const Drawing &d, Overrides &overrides) const {
    SparseBitmap &image = SparseBitmap::of(d.bitmap);
    overrides.pixels.useTexture(image, texture.id, texture.size.x, texture.size.y);
    // Older players place a bush, even one of no depth, by a texture coordinate.
    overrides.bushEdge.set(d.bushEdge, (d.bushEdge * image.height + texture.shift.y) / texture.size.y);
}

void SparseSprite::drawInPieces(const Drawing &d, const std::function<void()> &drawAgain) {
    const SparseBitmap &image = SparseBitmap::of(d.bitmap);
    if (!threadCanDraw())
        return;
    const IntRect shown = d.wave ? d.shown() : inView(d.shown(), d.quad.vert, d.matrix, glState.viewport.get());
    forEachPiece(image, shown, false, [&](const IntRect &piece, const IntRect &place) {
        texture.load(image, image.surroundings(piece), false);
        d.upload({texture.shift, &place});
        Overrides overrides;
        show(d, overrides);
        drawAgain();
    });
    stale = true;
}

IntRect SparseSprite::Drawing::shown() const {
    return wave && !wave->vertices.empty() ? shownBy<IntRect>(wave->vertices) : shownBy<IntRect>(quad.vert);
}

void SparseSprite::Drawing::upload(const VertexMove &move) const {
    move.upload(quad);
    if (wave)
        move.upload(*wave);
}

} // namespace kirin
