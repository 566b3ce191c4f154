// Sorts a row of draws into a few groups, each of which one call can make. A draw
// passes an earlier one only if the two share no pixel, so the picture stays the same.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace kirin {

// Draws with equal keys can be in one group. There may be 65,534 groups.
template <class Key> class DrawOrder {
public:
    std::vector<Key> groups; // in the order of drawing

    // Starts anew. Draws are told apart best if they lie on a grid of tiles through this point.
    void clear(int x, int y) {
        groups.clear();
        cells.fill(0);
        originX = x;
        originY = y;
    }

    // Returns the draw's group. One that reads what lies under it joins no group that it overlaps.
    template <class R> int add(const Key &key, const R &rect, bool readsUnder) {
        int above = 0;
        forEachCell(rect, [&](uint16_t &cell) { above = std::max<int>(above, cell); });
        const auto first = groups.begin() + (readsUnder ? above : std::max(above - 1, 0));
        const int group = std::find(first, groups.end(), key) - groups.begin();
        if (group == static_cast<int>(groups.size()))
            groups.push_back(key);
        forEachCell(rect, [&](uint16_t &cell) { cell = group + 1; });
        return group;
    }

    // It may say so of a rectangle that only comes near a draw, and never denies it wrongly.
    template <class R> bool touches(const R &rect) {
        bool found = false;
        forEachCell(rect, [&](uint16_t &cell) { found |= cell != 0; });
        return found;
    }

private:
    // Cells are 32 pixels wide, and the grid repeats after this many.
    enum { side = 64 };

    struct Span {
        Span(long long start, long long size)
            : first((start + std::min(size, 0LL)) >> 5), last(std::min((start + std::max(size, 0LL) - 1) >> 5, first + side - 1)) {}
        const long long first, last;
    };

    template <class R, class Visit> void forEachCell(const R &rect, Visit visit) {
        const Span across(0LL + rect.x - originX, rect.w), down(0LL + rect.y - originY, rect.h);
        for (long long y = down.first; y <= down.last; ++y)
            for (long long x = across.first; x <= across.last; ++x)
                visit(cells[(y & (side - 1)) * side + (x & (side - 1))]);
    }

    std::array<uint16_t, side * side> cells{}; // one more than the last group that touches each
    int originX = 0, originY = 0;
};

} // namespace kirin
