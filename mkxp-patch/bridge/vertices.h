// Points the player's vertices at a texture that holds a part of their image. Only the
// GPU gets the moved vertices. The player's own stay as it set them.
#pragma once

#include "pieces.h"

#include "quad.h"
#include "quadarray.h"

namespace kirin {

struct VertexMove {
    Vec2i shift;
    const IntRect *clip; // before the shift, or null

    template <class Vertex> void apply(Vertex *vertices, size_t count) const {
        if (clip)
            clipQuads(vertices, count, *clip);
        for (Vertex *v = vertices; v < vertices + count; ++v)
            v->texPos = Vec2(v->texPos.x + shift.x, v->texPos.y + shift.y);
    }

    void upload(Quad &quad) const {
        std::decay_t<decltype(*quad.vert)> own[4];
        std::copy_n(quad.vert, 4, own);
        apply(quad.vert, 4);
        quad.updateBuffer();
        quad.vboDirty = false;
        std::copy_n(own, 4, quad.vert);
    }

    void upload(SimpleQuadArray &quads) const {
        auto own = quads.vertices;
        apply(quads.vertices.data(), own.size());
        quads.commit();
        quads.vertices.swap(own);
    }
};

} // namespace kirin
