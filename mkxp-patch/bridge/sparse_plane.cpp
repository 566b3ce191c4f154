#include "sparse_plane.h"

#include "gl_thread.h"
#include "vertices.h"

#include "bitmap.h"

namespace kirin {

void SparsePlane::assign(Bitmap &bitmap, TemporaryPixels &pixels) {
    SparseBitmap &image = SparseBitmap::of(bitmap);
    inPieces = image.isManaged() && image.isOverLimit();
    if (inPieces)
        pixels.useTexture(image, 0, image.width, image.height);
}

bool SparsePlane::drawInPieces(Bitmap *bitmap, SimpleQuadArray &quads, const std::function<void()> &drawAgain) {
    if (!bitmap || !SparseBitmap::of(*bitmap).givesSize()) // as it does not while a piece is drawn
        return false;
    if (!threadCanDraw())
        return true;
    SparseBitmap &image = SparseBitmap::of(*bitmap);
    forEachPiece(image, shownBy<IntRect>(quads.vertices), true, [&](const IntRect &piece, const IntRect &place) {
        PartTexture texture;
        texture.load(image, image.surroundings(piece), false);
        VertexMove{texture.shift + piece.pos() - place.pos(), &place}.upload(quads);
        TemporaryPixels pixels;
        pixels.useTexture(image, texture.id, texture.size.x, texture.size.y);
        drawAgain();
    });
    quads.commit();
    return true;
}

} // namespace kirin
