#include "blt_source.h"

#include "gl_thread.h"
#include "session.h"
#include "tile_pool.h"

#include "bitmap.h"
#include "gl-util.h"
#include "glstate.h"
#include "texpool.h"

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
    if (!sparse.lendsPixels() || (sparse.isOnLoan() && !sparse.isInColumns()))
        return;
    sparse.unfold(sourceRect);
    IntRect &rect = const_cast<IntRect &>(sourceRect);
    const bool exact = !resamples(dest, destRect, rect);

    if (!exact && sparse.canHaveColumns() && sparse.columns().holdInOne(rect))
        sparse.makeColumns("stretch_blt by a fraction");
    if (sparse.isInColumns() && (sparse.columns().holdInOne(rect) || &dest == &source)) {
        rect = sparse.columns().fold(rect);
        loan.hold(sparse);
        return;
    }

    const int tile = exact && !session.filtersBlits ? sparse.tileHolding(rect) : 0;
    IntRect around = tile ? rect : sparse.surroundings(rect);

    // The player has one way to blit from a texture, another from a surface, and
    // they differ. Take the one that it would have taken.
    const bool fromSurface = (sparse.isTooTall() && !sparse.standsForColumns()) || dest.isMega() ||
                             around.h > glState.caps.maxTexSize;
    if (fromSurface) {
        if (!sparse.isSparse() && !sparse.isInColumns()) {
            loan.hold(sparse);
            return;
        }
        loan.lendSurface(sparse, sparse.read(around));
    } else if (!threadCanDraw()) {
        loan.lendTexture(sparse, 0, around.w, around.h);
    } else if (tile) {
        if (!lendTile(sparse, tile, around))
            lendCutout(sparse, around);
    } else if (exact || sparse.isTooTall()) {
        lendCutout(sparse, around);
    } else {
        sparse.makeOrdinary("stretch_blt by a fraction");
        return;
    }
    rect.x -= around.x;
    rect.y -= around.y;
}

// Moves `around` to where the pool's texture would begin in the image.
bool BltSource::lendTile(Sparse &sparse, int tile, IntRect &around) {
    const TilePlace place = placeTile(sparse, tile);
    if (!place.texture)
        return false;
    around.x -= around.x % KIRIN_TILE_SIZE + place.x;
    around.y -= around.y % KIRIN_TILE_SIZE + place.y;
    loan.lendTexture(sparse, place.texture, pageSide, pageSide);
    // It has no framebuffer, so the player must blit as with enableBlitting off.
    nativeBlit = reinterpret_cast<void (*)()>(std::exchange(gl.BlitFramebuffer, nullptr));
    return true;
}

// This one has a framebuffer, since the two ways to blit differ past the image's edge.
void BltSource::lendCutout(Sparse &sparse, const IntRect &around) {
    const Surface pixels = sparse.read(around);
    cutout.reset(new TEXFBO(shState->texPool().request(around.w, around.h)));
    TEX::bind(cutout->tex);
    TEX::uploadImage(around.w, around.h, pixels->pixels, GL_RGBA);
    loan.lendTexture(sparse, cutout->tex.gl, around.w, around.h, cutout->fbo.gl);
}

BltSource::~BltSource() {
    if (nativeBlit)
        gl.BlitFramebuffer = reinterpret_cast<decltype(gl.BlitFramebuffer)>(nativeBlit);
    if (cutout)
        shState->texPool().release(*cutout);
}

} // namespace kirin
