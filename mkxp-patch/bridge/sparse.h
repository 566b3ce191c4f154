// A sparse bitmap has the size and pixels of a giant tileset, but no texture or
// surface. What draws from it borrows just the pixels that it needs, through a
// Loan. Anything else first gives it what the stock player would have had: a
// texture, a mega surface, or the script's own copy in columns.
#pragma once

#include "columns.h"
#include "library.h"
#include "loan.h"

#include <memory>
#include <string>
#include <utility>

class Bitmap;
struct Color;
struct IntRect;
struct TEXFBO;

namespace kirin {

// The part of every Bitmap that Kirin owns. In an ordinary one it does nothing.
class Sparse {
public:
    static Sparse &of(const Bitmap &bitmap);

    // For Bitmap's constructors, which call attach() after true, and are done.
    bool open(const char *name);
    bool share(const Sparse &other);
    template <class B> void attach(B &owner);
    // The pixels for the constructor that adoptSupplied() calls; null for any other.
    static SDL_Surface *takeSupplied(const char *name);

    void release();

    // These two change nothing where that takes GL and this thread cannot draw.
    // This one gives the bitmap a texture, or a mega surface if it is too tall.
    void makeOrdinary(const char *cause);
    // This one gives it the copy in columns. It needs canHaveColumns().
    void makeColumns(const char *cause);
    // A method of the player that draws with or into all of the image calls these two.
    void makeOrdinaryOrColumns(const char *method);
    void lendWhole(Loan &loan) {
        if (givesSize() && (form != Form::megaSurface || canHaveColumns()))
            lendTexture(loan);
    }

    bool isSparse() const { return form == Form::tiles; }
    bool isInColumns() const { return form == Form::columns; }
    // Also true once it has a mega surface or columns, which sprites may be showing.
    bool lendsPixels() const { return form != Form::ordinary; }
    // Whether the ordinary bitmap is over the texture limit.
    bool isTooTall() const;

    // Answers a script's mega?. One that hears "yes" copies the image into
    // columns, which is the cost that Kirin removes.
    bool deniesMega();
    // Whether, but for that answer, a script would be using such a copy.
    bool standsForColumns() const { return askedMega && lendsPixels() && isTooTall(); }
    // Whether the stock player would also have had room for it.
    bool canHaveColumns() const;
    Columns columns() const;
    // Essentials v18 and v19 address the columns even after a "no". Maps that back.
    // The rectangle is a temporary or a copy in every caller.
    void unfold(const IntRect &rect) const;
    // Moves a point to where the bitmap now keeps it.
    void fold(int &x, int &y) const;

    // False if only Bitmap::getPixel can answer. It needs no lock.
    bool getPixelFromTiles(int x, int y, Color &color) const;
    // These three serve a script's get_pixel, raw_data or to_file, and raw_data=.
    // After false the player's own code does. The first two throw if pixels were lost.
    bool getPixel(int x, int y, Color &color);
    void lendImage(Loan &loan, const char *method);
    bool replacePixels(const void *pixels, int size);

    // Lost pixels are transparent, since a draw in progress cannot throw.
    Surface read(const IntRect &inside) const;
    // The part of the image that sampling `rect` can reach. Never empty.
    IntRect surroundings(const IntRect &rect) const;
    // The id of the tile that holds all of `rect`, or 0.
    int tileHolding(const IntRect &rect) const;

    kirin_tileset handle() const { return *tileset; }
    int width() const { return info.width; }
    int height() const { return info.height; }
    bool isOnLoan() const { return Loan::existsFor(*this); }
    // Whether those are the Bitmap's size. They are not to a thread that has it on loan.
    bool givesSize() const { return lendsPixels() && !isOnLoan(); }
    kirin_format format() const { return info.format; }
    // Differs between bitmaps, and after the pixels may have changed.
    unsigned serial() const { return pixelSerial; }

private:
    friend class Loan;
    friend class ColumnDraw;
    void adoptSupplied();
    void lendTexture(Loan &loan);
    Surface readAll() const;
    void readTiles(const IntRect &inside, SDL_Surface &part) const;
    void readColumns(const IntRect &inside, SDL_Surface &part) const;
    Color readPixel(int x, int y) const;
    void throwIfLost() const;

    enum class Form { ordinary, tiles, megaSurface, columns } form = Form::ordinary;
    std::shared_ptr<const kirin_tileset> tileset;
    kirin_tileset_info info = {};
    std::string name;
    unsigned pixelSerial = 0;
    bool askedMega = false;
    bool tainted = false;       // the script's copy would be known to hold pixels throughout
    bool foldedForDraw = false; // a ColumnDraw is under way

    mutable std::shared_ptr<SDL_Surface> original; // in a forked child, which has no libkirin
    mutable std::string loss;                      // why some pixels could not be read

    // The insides of the Bitmap, whose type only bitmap.cpp knows.
    Bitmap *bitmap = nullptr;
    TEXFBO *texture = nullptr;
    SDL_Surface **megaSurface = nullptr;
    SDL_Surface **readBack = nullptr; // the player's copy of the texture, for get_pixel
    void (*takeInsides)(Bitmap &to, Bitmap &from) = nullptr;
};

template <class B> void Sparse::attach(B &owner) {
    static const auto findInsides = [](B &of) {
        of.kirinSparse.texture = &of.p->gl;
        of.kirinSparse.megaSurface = &of.p->megaSurface;
        of.kirinSparse.readBack = &of.p->surface;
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

// Lets a method draw into a rectangle of a bitmap that is in columns. It folds the
// rectangle, a temporary or a copy in every caller, onto the first column that it
// touches, and has drawAgain(rectangle) draw into each further one.
class ColumnDraw {
public:
    template <class R, class Draw> ColumnDraw(Sparse &sparse, const R &rect, Draw drawAgain) {
        if (!sparse.isInColumns() || sparse.foldedForDraw)
            return;
        sparse.foldedForDraw = true;
        flag.reset(&sparse.foldedForDraw);
        const Columns columns = sparse.columns();
        for (int column = columns.first(rect) + 1; column <= columns.last(rect); ++column)
            drawAgain(columns.fold(rect, column));
        const_cast<R &>(rect) = columns.fold(rect);
    }

private:
    struct Lower {
        void operator()(bool *raised) const { *raised = false; }
    };
    std::unique_ptr<bool, Lower> flag;
};

} // namespace kirin
