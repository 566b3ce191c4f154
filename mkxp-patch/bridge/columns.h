// Essentials cuts a tileset that is too tall for a texture into columns, and copies
// them side by side into one bitmap. This is the geometry of that copy.
#pragma once

#include <algorithm>

namespace kirin {

// A rectangle here is any type with x, y, w and h. Its size may be negative.
struct Columns {
    Columns(int imageWidth, int imageHeight, int textureLimit)
        : width(imageWidth), height(std::max(textureLimit / 1024, 1) * 1024), count((imageHeight - 1) / height + 1),
          fitInTexture(width * count <= height && height <= textureLimit) {}

    // The columns that hold a rectangle's top and bottom rows.
    template <class R> int first(const R &rect) const { return holding(top(rect)); }
    template <class R> int last(const R &rect) const {
        return std::max(first(rect), holding(0LL + rect.y + std::max(rect.h, 0) - 1));
    }
    template <class R> bool holdInOne(const R &rect) const {
        return first(rect) == last(rect) && top(rect) < 1LL * count * height;
    }

    // These move a rectangle from the image to the copy.
    template <class R> R toCopy(R rect, int column) const {
        rect.x += column * width;
        rect.y -= column * height;
        return rect;
    }
    template <class R> R toCopy(const R &rect) const { return toCopy(rect, first(rect)); }

    // The reverse. It changes nothing in a rectangle that starts in the first column.
    template <class R> R toImage(const R &rect) const {
        return rect.x < width || rect.y > count * height ? rect : toCopy(rect, -std::min(rect.x / width, count));
    }

    const int width, height; // of one column
    const int count;
    const bool fitInTexture;

private:
    template <class R> static long long top(const R &rect) { return 0LL + rect.y + std::min(rect.h, 0); }
    int holding(long long y) const { return static_cast<int>(std::min<long long>(std::max(y, 0LL) / height, count - 1)); }
};

} // namespace kirin
