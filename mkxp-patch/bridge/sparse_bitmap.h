// A sparse bitmap has the size and pixels of a large image, but no texture or surface.
// What draws from it gets just the pixels that it needs. Anything else first loads what
// the stock player would have had: a texture, a mega surface, or the script's copy in columns.
#pragma once

#include "draw_rules.h"
#include "library.h"
#include "temporary_pixels.h"

#include "etc-internal.h"

class Bitmap;
struct Color;
struct TEXFBO;

namespace kirin {

// An image that is open in libkirin. Clones of a bitmap share it.
struct StoredImage {
    ~StoredImage() { kirin_tileset_close(handle); }

    kirin_tileset handle;
    kirin_format format;
    Surface original;   // in a forked child, which has no libkirin
    IntRect recentTile; // scripts call get_pixel in loops
    uint8_t recentPixels[KIRIN_TILE_BYTES(KIRIN_RGBA)];
};

// The part of every Bitmap that Kirin owns. In an ordinary one it does nothing.
// Some methods move a constant rectangle, which is a temporary or a copy in every caller.
class SparseBitmap : public ImageState {
public:
    static SparseBitmap &of(const Bitmap &bitmap);

    // For Bitmap's constructors, which call attach() after true, and are done.
    bool open(const char *name);
    bool share(const SparseBitmap &other);
    template <class B> void attach(B &owner);
    // The pixels for the constructor that adoptSupplied() calls; null for any other.
    static SDL_Surface *takeSupplied(const char *name);
    void release() { *this = SparseBitmap(); }

    // Whether the Bitmap has the image's size. To a thread that has given it other pixels, it has theirs.
    bool givesSize() const { return isManaged() && !TemporaryPixels::existFor(*this); }

    // These two change nothing where that takes GL and this thread cannot draw.
    // This one gives the bitmap a texture, or a mega surface if it is too tall.
    void loadWhole(const char *cause);
    // This one gives it the copy in columns. It needs canHaveColumns().
    void loadColumns(const char *cause);
    // For a method of the player that draws with or into all of the image.
    void loadForMethod(const char *method, TemporaryPixels &pixels);
    // Gives a blit's source just the pixels that it reads, and moves sourceRect onto them. After
    // true they have no framebuffer, and the player must blit as with enableBlitting off.
    bool loadForBlit(const Bitmap &dest, const IntRect &destRect, const IntRect &sourceRect, TemporaryPixels &pixels);

    // Answers a script's mega?. One that hears "yes" copies the image into
    // columns, which is the cost that Kirin removes.
    bool deniesMega();
    // Essentials v18 and v19 address the columns even after a "no". This maps that back.
    void moveToImage(const IntRect &rect) const;
    // Moves a point to where the bitmap now keeps it.
    void moveToColumns(int &x, int &y) const;
    // Lets a method draw into a rectangle of a bitmap that is in columns. It moves the rectangle
    // onto the first column that it touches, and has drawAgain(rectangle) draw into each further one.
    template <class Draw> TemporaryValue<bool> drawIntoColumns(const IntRect &rect, Draw drawAgain);

    // Reads a pixel with no lock and no exception, and leaves the colour alone outside
    // the image. After false, only Bitmap::getPixel can answer.
    bool peekPixel(int x, int y, Color &color);
    // These three serve a script's get_pixel, raw_data or to_file, and raw_data=.
    // After false the player's own code does. The first two throw if pixels were lost.
    bool getPixel(int &x, int &y, Color &color, TemporaryPixels &pixels);
    void loadForReading(const char *method, TemporaryPixels &pixels);
    bool replacePixels(const void *pixels, int size);

    // Lost pixels are transparent, since a draw in progress cannot throw.
    Surface read(const IntRect &inside) const;

    std::shared_ptr<StoredImage> stored; // while it is sparse
    unsigned serial = 0;                 // differs between bitmaps, and after the pixels may have changed

private:
    friend class TemporaryPixels;
    void adoptSupplied();
    Surface readAll() const { return read(IntRect(0, 0, width, height)); }
    void readTiles(const IntRect &inside, uint8_t *pixels) const;
    void readColumns(const IntRect &inside, uint8_t *pixels) const;
    const uint8_t *findInTile(const IntRect &at) const;
    void throwIfLost() const;

    std::string name;
    bool tainted = false;            // the script's copy would be known to hold pixels throughout
    bool drawingIntoColumns = false; // rectangles are on the columns already
    mutable std::string loss;        // why some pixels could not be read

    // The insides of the Bitmap, whose type only bitmap.cpp knows.
    Bitmap *bitmap = nullptr;
    TEXFBO *texture = nullptr;
    SDL_Surface **megaSurface = nullptr;
    SDL_Surface **readBack = nullptr; // the player's copy of the texture, for get_pixel
    void (*takeInsides)(Bitmap &to, Bitmap &from) = nullptr;
};

template <class B> void SparseBitmap::attach(B &owner) {
    static const auto findInsides = [](B &of) {
        of.kirinImage.texture = &of.p->gl;
        of.kirinImage.megaSurface = &of.p->megaSurface;
        of.kirinImage.readBack = &of.p->surface;
    };
    bitmap = &owner;
    findInsides(owner);
    takeInsides = [](Bitmap &to, Bitmap &from) {
        B &a = to, &b = from;
        std::swap(a.p, b.p);
        std::swap(a.p->self, b.p->self);
        std::swap(a.p->font, b.p->font);
        findInsides(a);
    };
    if (!isSparse())
        adoptSupplied();
}

template <class Draw> TemporaryValue<bool> SparseBitmap::drawIntoColumns(const IntRect &rect, Draw drawAgain) {
    TemporaryValue<bool> underWay;
    if (isInColumns() && !drawingIntoColumns) {
        underWay.set(drawingIntoColumns, true);
        for (int column = columns().first(rect) + 1; column <= columns().last(rect); ++column)
            drawAgain(columns().toCopy(rect, column));
        const_cast<IntRect &>(rect) = columns().toCopy(rect);
    }
    return underWay;
}

} // namespace kirin
