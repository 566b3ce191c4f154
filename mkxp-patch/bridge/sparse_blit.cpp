// Lets the player's own stretchBlt draw from a sparse bitmap.
#include "gl_thread.h"
#include "session.h"
#include "tile_pool.h"

#include "bitmap.h"

namespace kirin {

// SDL takes the corner of a blit's source for 16 bits.
const int farthestBlit = 1 << 16;

bool SparseBitmap::loadForBlit(const Bitmap &dest, const IntRect &destRect, const IntRect &sourceRect,
                               TemporaryPixels &pixels) {
    if (!givesSize() && !isInColumns())
        return false;
    moveToImage(sourceRect);
    IntRect &rect = const_cast<IntRect &>(sourceRect);
    const Blit<IntRect> blit{rect, destRect, dest.width(), dest.height(),
                             dest.isMega(), &dest == bitmap, session.filtersBlits};
    const Take take = blit.takes(*this);

    if (take == Take::surface && form == Form::megaSurface) {
        pixels.useOwn(*this);
    } else if (take == Take::surface && isSparse() && std::max(rect.x, rect.y) < farthestBlit) {
        pixels.useSurface(*this, stored->surfaceWith(blit.readsOneTile(*this) ? rect : surroundings(rect)));
    } else if (take == Take::surface) {
        const IntRect part = surroundings(rect);
        pixels.useSurface(*this, read(part));
        rect.setPos(rect.pos() - part.pos());
    } else if (!threadCanDraw()) {
        pixels.useTexture(*this, 0, width, height);
    } else if (take == Take::part) {
        static PartTexture &part = *new PartTexture; // it lasts as long as the GL context
        const bool isOneTile = blit.readsOneTile(*this);
        part.load(*this, isOneTile ? rect : surroundings(rect), isOneTile);
        pixels.useTexture(*this, part.id, part.size.x, part.size.y, part.framebuffer());
        rect.setPos(rect.pos() + part.shift);
        return !part.framebuffer();
    } else if (take == Take::columns) {
        loadColumns("stretch_blt by a fraction");
        pixels.useOwn(*this);
        rect = columns().toCopy(rect);
    } else {
        loadWhole(blit.resamples() ? "stretch_blt by a fraction" : nullptr);
    }
    return false;
}

} // namespace kirin
