#include "blt_source.h"

#include "session.h"

#include "bitmap.h"
#include "gl-fun.h"
#include "glstate.h"

#include <SDL.h>

#include <cstdlib>

namespace kirin {
namespace {

// Whether some pixel can fall on the edge between two texels. Which of them it
// takes then depends on rounding, and so on where in which texture they lie.
bool resamples(const Bitmap &dest, const IntRect &to, const IntRect &from) {
    if (std::abs(to.w) == std::abs(from.w) && std::abs(to.h) == std::abs(from.h))
        return false;
    const bool magnifiesWholly = from.w > 0 && from.h > 0 && to.w % from.w == 0 && to.h % from.h == 0;
    // Clipping changes the ratio.
    const bool unclipped = to.x >= 0 && to.y >= 0 && to.w > 0 && to.h > 0 && to.w <= dest.width() - to.x &&
                           to.h <= dest.height() - to.y;
    return !magnifiesWholly || !unclipped || session.filtersBlits;
}

} // namespace

BltSource::BltSource(const Bitmap &dest, const IntRect &destRect, const Bitmap &source, const IntRect &sourceRect) {
    Sparse &sparse = Sparse::of(source);
    if (!sparse.lendsPixels())
        return;
    sparse.unfold(sourceRect);
    IntRect &rect = const_cast<IntRect &>(sourceRect);
    const bool exact = !resamples(dest, destRect, rect);
    const int tile = exact && !session.filtersBlits ? sparse.tileHolding(rect) : 0;
    IntRect around = tile ? rect : sparse.surroundings(rect);

    // The player has one way to blit from a texture, another from a surface, and
    // they differ. Take the one that it would have taken.
    const bool fromSurface = (sparse.isTooTall() && !sparse.standsForColumns()) || dest.isMega() ||
                             around.h > glState.caps.maxTexSize;
    if (fromSurface) {
        if (!sparse.isSparse())
            return;
        loan.lendSurface(sparse, sparse.read(around));
    } else if (tile) {
        const TilePlace place = placeTile(sparse, tile);
        around.x = rect.x - rect.x % KIRIN_TILE_SIZE - place.x;
        around.y = rect.y - rect.y % KIRIN_TILE_SIZE - place.y;
        lendTexture(sparse, place.texture, pageSide, pageSide);
    } else if (exact || sparse.isTooTall()) {
        cutout.upload(*sparse.read(around));
        lendTexture(sparse, cutout.texture(), around.w, around.h);
    } else {
        sparse.makeOrdinary("stretch_blt by a fraction");
        return;
    }
    rect.x -= around.x;
    rect.y -= around.y;
}

// The texture has no framebuffer, so the player must blit as with enableBlitting off.
void BltSource::lendTexture(Sparse &sparse, unsigned texture, int width, int height) {
    loan.lendTexture(sparse, texture, width, height);
    nativeBlit = reinterpret_cast<void (*)()>(gl.BlitFramebuffer);
    gl.BlitFramebuffer = nullptr;
}

BltSource::~BltSource() {
    if (nativeBlit)
        gl.BlitFramebuffer = reinterpret_cast<decltype(gl.BlitFramebuffer)>(nativeBlit);
}

} // namespace kirin
