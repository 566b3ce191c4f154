// A sparse bitmap has the size and pixels of a giant tileset, but no texture or
// surface. What draws from it borrows just the pixels that it needs, through a
// Loan. Anything else first turns it into the ordinary bitmap.
#pragma once

#include "library.h"

#include <memory>
#include <string>
#include <utility>

class Bitmap;
struct Color;
struct IntRect;
struct SDL_Surface;
struct TEXFBO;

namespace kirin {

struct FreeSurface {
    void operator()(SDL_Surface *surface) const;
};
using Surface = std::unique_ptr<SDL_Surface, FreeSurface>;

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
    void makeOrdinary(const char *cause);

    bool isSparse() const { return tileset != nullptr; }
    // Also true once it has become a mega surface, which sprites may be showing.
    bool lendsPixels() const { return isSparse() || becameMega; }
    // Whether the ordinary bitmap is over the texture limit.
    bool isTooTall() const;

    // Answers a script's mega?. One that hears "yes" copies the image into
    // columns, which is the cost that Kirin removes.
    bool deniesMega();
    // Whether, but for that answer, a script would be using such a copy.
    bool standsForColumns() const { return askedMega && lendsPixels() && isTooTall(); }
    // Essentials v18 and v19 address the columns even after a "no". Maps that back.
    // The rectangle is a temporary or a copy in every caller.
    void unfold(const IntRect &rect) const;

    bool getPixel(int x, int y, Color &color) const;
    Surface read(const IntRect &inside) const;
    // The part of the image that sampling `rect` can reach. Never empty.
    IntRect surroundings(const IntRect &rect) const;
    // The id of the tile that holds all of `rect`, or 0.
    int tileHolding(const IntRect &rect) const;

    kirin_tileset handle() const { return *tileset; }
    int width() const { return info.width; }
    int height() const { return info.height; }
    // Whether those are the Bitmap's size. They are not to a thread that has it on loan.
    bool givesSize() const { return lendsPixels() && !isOnLoan(); }
    kirin_format format() const { return info.format; }
    // Differs between bitmaps, and after the pixels may have changed.
    unsigned serial() const { return pixelSerial; }

private:
    friend class Loan;
    bool isOnLoan() const;
    void adoptSupplied();

    std::shared_ptr<const kirin_tileset> tileset;
    kirin_tileset_info info = {};
    std::string name;
    unsigned pixelSerial = 0;
    bool askedMega = false, becameMega = false;

    // The insides of the Bitmap, whose type only bitmap.cpp knows.
    Bitmap *bitmap = nullptr;
    TEXFBO *texture = nullptr;
    SDL_Surface **megaSurface = nullptr;
    void (*takeInsides)(Bitmap &to, Bitmap &from) = nullptr;
};

template <class B> void Sparse::attach(B &owner) {
    bitmap = &owner;
    texture = &owner.p->gl;
    megaSurface = &owner.p->megaSurface;
    takeInsides = [](Bitmap &to, Bitmap &from) {
        B &a = to, &b = from;
        std::swap(a.p, b.p);
        std::swap(a.p->self, b.p->self);
        std::swap(a.p->font, b.p->font);
        a.kirinSparse.texture = &a.p->gl;
        a.kirinSparse.megaSurface = &a.p->megaSurface;
    };
    if (becameMega)
        adoptSupplied();
}

// For as long as it lives, a sparse bitmap passes for a small ordinary one, and
// the player's own code draws from it. A thread has one loan at a time.
class Loan {
public:
    Loan() = default;
    Loan(const Loan &) = delete;
    Loan &operator=(const Loan &) = delete;
    ~Loan() {
        if (sparse)
            end();
    }

    // Lends nothing, but keeps a sparse bitmap from being made ordinary.
    void hold(Sparse &of);
    void lendTexture(Sparse &of, unsigned texture, int width, int height, unsigned framebuffer = 0);
    void lendSurface(Sparse &of, Surface pixels);

private:
    void begin(Sparse &of, SDL_Surface *megaSurface);
    void end();

    Sparse *sparse = nullptr;
    bool changed = false;
    SDL_Surface *ownMegaSurface = nullptr;
    Surface lentSurface;
};

} // namespace kirin
