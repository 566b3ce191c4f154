// Which cells of a grid of tiles are wholly covered by opaque draws. What is drawn there
// before them need not be drawn at all.
#pragma once

#include <array>
#include <cstdint>

namespace kirin {

class Cover {
public:
    // The grid goes through this point, and reaches 64 cells from just outside the screen's corner.
    Cover(int x, int y) : left((x & 31) - 32), top((y & 31) - 32) {}

    template <class R> void add(const R &rect) {
        const int first = (rect.x - left + 31) >> 5, end = (rect.x + rect.w - left) >> 5;
        for (int row = (rect.y - top + 31) >> 5; row < (rect.y + rect.h - top) >> 5; ++row)
            if (row >= 0 && row < side)
                rows[row] |= cells(first, end);
    }

    template <class R> bool hides(const R &rect) const {
        const uint64_t wanted = cells((rect.x - left) >> 5, (rect.x + rect.w - left + 31) >> 5);
        for (int row = (rect.y - top) >> 5; row < (rect.y + rect.h - top + 31) >> 5; ++row)
            if (row < 0 || row >= side || !wanted || (rows[row] & wanted) != wanted)
                return false;
        return true;
    }

private:
    enum { side = 64 };

    // None, unless all lie in the grid.
    static uint64_t cells(int first, int end) {
        return first >= 0 && first < end && end <= side ? ~uint64_t{0} >> (side - (end - first)) << first : 0;
    }

    const int left, top;
    std::array<uint64_t, side> rows{};
};

} // namespace kirin
