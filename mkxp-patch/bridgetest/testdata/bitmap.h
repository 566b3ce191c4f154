// A stand-in for the player's Bitmap, with the member that the hooks give it.
#pragma once

#include "hooks.h"

#include <functional>

struct BitmapPrivate {
    Bitmap *self;
    void *font;
    TEXFBO gl;
    SDL_Surface *megaSurface, *surface;
};

class Bitmap {
public:
    Bitmap() = default;
    explicit Bitmap(const char *name);
    Bitmap(int width, int height);

    int width() const;
    int height() const;
    IntRect rect() const;
    bool isMega() const;
    void blt(int x, int y, const Bitmap &source, const IntRect &rect);
    void taintArea(const IntRect &);

    std::function<void()> modified;
    BitmapPrivate insides = {}, *p = &insides;
    mutable kirin::SparseBitmap kirinImage;
};
