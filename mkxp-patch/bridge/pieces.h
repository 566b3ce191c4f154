// An image that is over the texture limit can be drawn once for each piece that a texture
// holds. Older players have no other way to show it in a sprite or a plane. This is the
// geometry of that, and of moving vertices onto a texture that holds a part.
#pragma once

#include "draw_rules.h"

namespace kirin {

// Far outside any image. A float holds it exactly, and an int three times it.
const int farAway = 1 << 28;

// The part of the texture that the vertices show.
template <class R, class Vertices> R shownBy(const Vertices &vertices) {
    float left = farAway, top = farAway, right = -farAway, bottom = -farAway;
    for (const auto &v : vertices) {
        left = std::min(left, v.texPos.x), right = std::max(right, v.texPos.x);
        top = std::min(top, v.texPos.y), bottom = std::max(bottom, v.texPos.y);
    }
    const auto bounded = [](float at) { return static_cast<int>(std::min<float>(std::max<float>(at, -farAway), farAway)); };
    const int x = bounded(std::floor(left)), y = bounded(std::floor(top));
    return {x, y, std::max(bounded(std::ceil(right)) - x, 0), std::max(bounded(std::ceil(bottom)) - y, 0)};
}

// Cuts what a quad shows down to the screen, if its matrix only moves it. Something is always left.
template <class R, class Vertex> R inView(const R &shown, const Vertex *quad, const float *matrix, const R &screen) {
    const bool isMoved = matrix[0] == 1 && matrix[5] == 1 && matrix[1] == 0 && matrix[4] == 0 &&
                         quad[2].pos.x - quad[0].pos.x == quad[2].texPos.x - quad[0].texPos.x &&
                         quad[2].pos.y - quad[0].pos.y == quad[2].texPos.y - quad[0].texPos.y;
    if (!isMoved || shown.w <= 0 || shown.h <= 0)
        return shown;
    const auto cut = [](int &start, int &size, double from, int length) {
        const double last = start + size - 1, first = std::min(std::max<double>(std::floor(from), start), last);
        size = static_cast<int>(std::min(std::max(std::ceil(from) + length - 1, first), last) - first) + 1;
        start = static_cast<int>(first);
    };
    R seen = shown;
    cut(seen.x, seen.w, double{quad[0].texPos.x} - quad[0].pos.x - matrix[12], screen.w);
    cut(seen.y, seen.h, double{quad[0].texPos.y} - quad[0].pos.y - matrix[13], screen.h);
    return seen;
}

// Calls draw(piece, place) for each piece of the image that `shown` touches. The place is
// in the coordinates of `shown`, where an image that wraps is repeated without end.
template <class R, class Draw> void forEachPiece(const ImageState &image, const R &shown, bool wraps, Draw draw) {
    const int side = std::min(1024, image.textureLimit / 2);
    int draws = 4096; // a plane can be zoomed out to nothing
    const auto within = [](int at, int size) { return (at % size + size) % size; };
    const R all = wraps ? shown : image.surroundings(shown, 0);
    R piece = all, place = all;
    for (int y = all.y; y < all.y + all.h && draws > 0; y = place.y + place.h) {
        piece.y = within(y, image.height) / side * side;
        place.y = y - within(y, image.height) % side;
        place.h = piece.h = std::min(side, image.height - piece.y);
        for (int x = all.x; x < all.x + all.w && draws-- > 0; x = place.x + place.w) {
            piece.x = within(x, image.width) / side * side;
            place.x = x - within(x, image.width) % side;
            place.w = piece.w = std::min(side, image.width - piece.x);
            draw(piece, place);
        }
    }
}

// Cuts upright quads, of four vertices each, down to what they show of a rectangle.
template <class R, class Vertex> void clipQuads(Vertex *vertices, size_t count, const R &rect) {
    const auto clip = [](float &tex, float &pos, int start, int size, double posPerTex) {
        const float inside = std::min<float>(std::max<float>(tex, start), start + size);
        pos += std::isfinite(posPerTex) ? (inside - tex) * posPerTex : 0;
        tex = inside;
    };
    for (Vertex *quad = vertices; quad < vertices + count; quad += 4) {
        const double x = double{quad[2].pos.x - quad[0].pos.x} / (quad[2].texPos.x - quad[0].texPos.x);
        const double y = double{quad[2].pos.y - quad[0].pos.y} / (quad[2].texPos.y - quad[0].texPos.y);
        for (Vertex *v = quad; v < quad + 4; ++v) {
            clip(v->texPos.x, v->pos.x, rect.x, rect.w, x);
            clip(v->texPos.y, v->pos.y, rect.y, rect.h, y);
        }
    }
}

} // namespace kirin
