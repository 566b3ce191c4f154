// Lets an older player's Plane show a sparse bitmap that is over the texture limit.
#pragma once

#include "tile_pool.h"

struct SVertex;
template <class VertexType> struct QuadArray;

namespace kirin {

class SparsePlane {
public:
    // In a setBitmap that refuses mega surfaces: keeps it from seeing one.
    void assign(Bitmap &bitmap, TemporaryPixels &pixels);

    // In draw: after true, it has been drawn piece by piece with drawAgain().
    template <class PlanePrivate, class Draw> bool drawInPieces(PlanePrivate &p, Draw drawAgain) {
        return inPieces && drawInPieces(p.bitmap, p.qArray, drawAgain);
    }

private:
    bool drawInPieces(Bitmap *bitmap, QuadArray<SVertex> &quads, const std::function<void()> &drawAgain);

    bool inPieces = false;
};

} // namespace kirin
