// Which pixels of an image a draw takes, and when it needs them all. The rules are
// applied to every sprite in every frame and to every blit, and in a forked child, so
// they are not in libkirin. They are pure, and know nothing of the player.
#pragma once

#include "columns.h"

#include <kirin.h>

#include <cmath>
#include <cstdlib>

namespace kirin {

const int tileSize = KIRIN_TILE_SIZE;

inline int tilesFor(int pixels) {
    return (pixels + tileSize - 1) / tileSize;
}

// The columns and rows of the tiles that a rectangle inside an image touches.
template <class R> R tilesUnder(const R &rect) {
    const int x = rect.x / tileSize, y = rect.y / tileSize;
    return {x, y, tilesFor(rect.x + rect.w) - x, tilesFor(rect.y + rect.h) - y};
}

// Makes a rectangle from two corners, if they lie on whole pixels.
template <class Point, class R> bool wholeRect(const Point &from, const Point &to, R &rect) {
    const auto isWhole = [](float at) { return std::abs(at) < 1 << 22 && at == static_cast<int>(at); };
    if (!isWhole(from.x) || !isWhole(from.y) || !isWhole(to.x) || !isWhole(to.y))
        return false;
    rect = {static_cast<int>(from.x), static_cast<int>(from.y), static_cast<int>(to.x - from.x), static_cast<int>(to.y - from.y)};
    return true;
}

// The part of a rectangle that lies in a bitmap. Its size is not positive if none does.
template <class R> R clippedTo(const R &rect, int width, int height) {
    const auto size = [](int start, int size, int limit) { return static_cast<int>(std::min<long long>(0LL + start + size, limit) - std::max(start, 0)); };
    return {std::max(rect.x, 0), std::max(rect.y, 0), size(rect.x, rect.w, width), size(rect.y, rect.h, height)};
}

// The same pixels as a rectangle that may be mirrored.
template <class R> R upright(const R &rect) {
    return {rect.x + std::min(rect.w, 0), rect.y + std::min(rect.h, 0), std::abs(rect.w), std::abs(rect.h)};
}

// Where a Bitmap keeps its pixels. An ordinary one is left to the player.
enum class Form { ordinary, tiles, megaSurface, columns };

struct ImageState {
    Form form = Form::ordinary;
    int width = 0, height = 0;
    int textureLimit = 0;
    bool hires = false;     // enableHires is on
    bool askedMega = false; // a script has called mega? and been told "no"
    int foldWidth = width;  // that of the columns which such a script addresses
    mutable long long cutPixels = 0; // in the cutouts that it has on the GPU

    bool isSparse() const { return form == Form::tiles; }
    bool isInColumns() const { return form == Form::columns; }
    // This stays true once it has a mega surface or columns, which sprites may be showing.
    bool isManaged() const { return form != Form::ordinary; }
    template <class R> bool exceedsTexture(const R &rect) const { return rect.w > textureLimit || rect.h > textureLimit; }
    bool isOverLimit() const { return width > textureLimit || height > textureLimit; }

    // Cutouts that overlap, as those of a scrolling rectangle do, have cost more than the whole image would.
    bool hasCutTooMuch() const { return 2 * cutPixels > 3LL * width * height; }
    // Whether the whole image is cheaper than a cutout of a rectangle that lies in no one tile.
    template <class R> bool isCheaperWhole(const R &rect) const {
        const R part = surroundings(rect);
        return !standsForColumns() && (hasCutTooMuch() || (!isOverLimit() && 2LL * part.w * part.h >= 1LL * width * height));
    }

    // Whether a rectangle that no texture holds is best drawn piece by piece, as it comes into view.
    template <class R> bool isCheaperInPieces(const R &rect) const {
        const bool isInside = rect.x >= 0 && rect.y >= 0 && rect.w > 0 && rect.h > 0 && rect.w <= width - rect.x && rect.h <= height - rect.y;
        return isSparse() && !askedMega && isInside && exceedsTexture(rect) && !hasCutTooMuch();
    }

    Columns columns() const { return Columns(width, height, textureLimit); }
    // Whether, but for that "no", a script would be using a copy in columns.
    bool standsForColumns() const { return askedMega && isManaged() && height > textureLimit; }
    // Under enableHires the copy would be a pair of bitmaps, which the bridge cannot move.
    bool canHaveColumns() const { return standsForColumns() && foldWidth == width && columns().fitInTexture && !hires; }

    template <class R> bool holdsInOneTile(const R &rect) const {
        return isSparse() && rect.x >= 0 && rect.y >= 0 && rect.w > 0 && rect.h > 0 &&
               rect.w <= std::min(tileSize - rect.x % tileSize, width - rect.x) &&
               rect.h <= std::min(tileSize - rect.y % tileSize, height - rect.y);
    }

    // The part of the image in the tile that holds a rectangle's corner.
    template <class R> R tileAround(const R &rect) const {
        const int x = rect.x / tileSize * tileSize, y = rect.y / tileSize * tileSize;
        return {x, y, std::min(tileSize, width - x), std::min(tileSize, height - y)};
    }

    // The part of the image that sampling a rectangle can reach. It is never empty.
    // Lanczos 3, the player's widest filter, reaches three texels.
    template <class R> R surroundings(R rect, int reach = 3) const {
        widen(rect.x, rect.w, width, reach);
        widen(rect.y, rect.h, height, reach);
        return rect;
    }

private:
    static void widen(int &start, int &size, long long limit, long long reach) {
        const long long low = start - reach + std::min(size, 0), high = start + reach + std::max(size, 0);
        start = static_cast<int>(std::min(std::max(low, 0LL), limit - 1));
        size = static_cast<int>(std::min(std::max(high, start + 1LL), limit)) - start;
    }
};

enum class Take {
    part,    // just what the draw can reach, in a texture
    surface, // the same, in main memory
    columns, // the script's copy
    whole,   // what the stock player would have loaded
};

template <class R> struct Blit {
    R from, to;
    int destWidth, destHeight;
    bool destIsMega, intoItself;
    bool filtered; // the player's settings make every blit read neighbouring texels

    // Whether some pixel can fall on the edge between two texels. Which of them it
    // takes then depends on rounding, and so on where in which texture they lie.
    bool resamples() const {
        if (std::abs(to.w) == std::abs(from.w) && std::abs(to.h) == std::abs(from.h))
            return false;
        const bool magnifiesWholly = from.w > 0 && from.h > 0 && to.w % from.w == 0 && to.h % from.h == 0;
        // Clipping changes the ratio.
        const bool unclipped =
            to.x >= 0 && to.y >= 0 && to.w > 0 && to.h > 0 && to.w <= destWidth - to.x && to.h <= destHeight - to.y;
        return !magnifiesWholly || !unclipped || filtered;
    }

    bool readsOneTile(const ImageState &image) const { return !resamples() && !filtered && image.holdsInOneTile(from); }

    Take takes(const ImageState &image) const {
        if (image.isInColumns() && intoItself)
            return Take::columns;
        if ((image.isInColumns() || resamples()) && image.canHaveColumns() && image.columns().holdInOne(from))
            return Take::columns;
        // The player has one way to blit from a texture, another from a surface, and
        // they differ. This takes the one that it would have taken.
        if (destIsMega || (image.isOverLimit() && !image.standsForColumns()) ||
            image.exceedsTexture(image.surroundings(from)))
            return Take::surface;
        if (image.isOverLimit())
            return Take::part;
        return resamples() || (!readsOneTile(image) && image.isCheaperWhole(from)) ? Take::whole : Take::part;
    }
};

// Whether a sprite's picture depends on the texels around its rectangle, or on rounding.
// Up to a whole zoom of 16, no pixel's centre comes near the edge between two texels.
inline bool zoomResamples(double zoom, bool filtered) {
    return zoom != 1 && (filtered || zoom > 16 || zoom != std::floor(zoom));
}

// The shaders place a bush and a pattern by coordinates in the whole texture.
template <class R> Take spriteTakes(const ImageState &image, const R &rect, bool hasBushOrPattern, bool resampled) {
    if (!hasBushOrPattern && !resampled && image.holdsInOneTile(rect))
        return Take::part;
    const bool needsWhole = hasBushOrPattern || image.exceedsTexture(image.surroundings(rect));
    if (!needsWhole && !resampled && !image.isInColumns())
        return image.isCheaperWhole(rect) ? Take::whole : Take::part;
    if (image.canHaveColumns() && image.columns().holdInOne(rect))
        return Take::columns;
    // No script could show this from columns, so a part is as good as the whole image.
    return !needsWhole && image.standsForColumns() ? Take::part : Take::whole;
}

} // namespace kirin
