// A sparse bitmap has the size and pixels of a large image, but no texture or surface.
// What draws from it gets just the pixels that it needs. Anything else first loads what
// the stock player would have had: a texture, a mega surface, or the script's copy in columns.
#pragma once

#include "draw_rules.h"
#include "stored_image.h"
#include "temporary_pixels.h"

#include <array>
#include <map>

class Bitmap;
struct Color;
struct TEXFBO;

namespace kirin {

struct Cutout;

// The part of every Bitmap that Kirin owns. In an ordinary one it does nothing.
// Some methods move a constant rectangle, which is a temporary or a copy in every caller.
class SparseBitmap : public ImageState {
public:
    template <class B> static SparseBitmap &of(const B &bitmap) { return bitmap.kirinImage; }

    // For Bitmap's constructors. After true from load() the player need not look for the
    // file: either the bitmap is sparse, or the decoder has had its turn.
    bool load(const char *name, const StoredImage::Decoder &decoder);
    bool share(SparseBitmap &other);
    // A constructor calls this once the bitmap is sparse or shared, and is done.
    template <class B> void attach(B &owner);
    void release() { *this = SparseBitmap(); }

    // Whether the Bitmap has the image's size. To a thread that has given it other pixels, it has theirs.
    bool givesSize() const { return isManaged() && !TemporaryPixels::existFor(*this); }

    // These two change nothing where that takes GL and this thread cannot draw.
    // This one gives the bitmap a texture, or a mega surface if it is over the limit. The
    // cause is null if that is only the cheaper way.
    void loadWhole(const char *cause);
    // This one gives it the copy in columns. It needs canHaveColumns().
    void loadColumns(const char *cause);
    // For a method of the player that draws with or into all of the image.
    void loadForMethod(const char *method, TemporaryPixels &pixels);
    // Gives a blit's source just the pixels that it reads, and moves sourceRect onto them. After
    // true they have no framebuffer, and the player must blit as with enableBlitting off.
    bool loadForBlit(const Bitmap &dest, const IntRect &destRect, const IntRect &sourceRect, TemporaryPixels &pixels);

    // Answers a script's mega?, unless it gives false. One that hears "yes" of a tileset copies
    // it into columns, which is the cost that Kirin removes.
    bool answerMega(bool &isMega, int (*scriptsColumnWidth)());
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

    Pixels read(const IntRect &inside) const;

    std::shared_ptr<StoredImage> stored; // while it is sparse
    unsigned serial = 0;                 // differs between bitmaps, and after the pixels may have changed

    // The cutouts of its present pixels, by their rectangles.
    mutable std::map<std::array<int, 4>, std::shared_ptr<Cutout>> cutouts;
    void dropCutouts() const { cutouts.clear(), cutPixels = 0; }

private:
    friend class TemporaryPixels;
    void change();
    void adopt(const Pixels &pixels);
    Pixels readAll() const { return read(IntRect(0, 0, width, height)); }
    void readColumns(const IntRect &inside, uint8_t *pixels) const;
    const std::string &lost() const { return stored ? stored->loss : loss; }
    void throwIfLost() const;

    std::string name;
    bool tainted = false;            // the script's copy would be known to hold pixels throughout
    bool drawingIntoColumns = false; // rectangles are on the columns already
    std::string loss;                // the stored image's, once that is closed
    Pixels megaPixels;               // behind the mega surface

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
        adopt(std::exchange(megaPixels, nullptr));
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
