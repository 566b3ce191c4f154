// Reading a sparse bitmap's pixels, in whichever form it keeps them.
#include "sparse_bitmap.h"

#include "gl_thread.h"

#include "bitmap.h"
#include "gl-util.h"
#include "exception.h"

#include <SDL.h>

namespace kirin {

Pixels SparseBitmap::read(const IntRect &inside) const {
    const Pixels part = newPixels(inside.w, inside.h);
    if (isSparse())
        stored->read(inside, pixelAt(*part, 0, 0), part->pitch);
    else if (isInColumns())
        readColumns(inside, pixelAt(*part, 0, 0));
    else
        copyRect(**megaSurface, inside, pixelAt(*part, 0, 0), part->pitch);
    return part;
}

void SparseBitmap::readColumns(const IntRect &inside, uint8_t *pixels) const {
    const Columns layout = columns();
    DrawInterruption interruption;
    FBO::bind(FBO::ID(texture->fbo.gl));
    for (int column = layout.first(inside); column <= layout.last(inside); ++column) {
        const IntRect part = layout.toCopy(inside, column);
        const int top = std::max(part.y, 0), bottom = std::min(part.y + part.h, layout.height);
        gl.ReadPixels(part.x, top, part.w, bottom - top, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels + size_t{4} * part.w * (top - part.y));
    }
}

// It serves a mega surface too, which older players refuse to read.
bool SparseBitmap::peekPixel(int x, int y, Color &color) {
    if (!givesSize() || isInColumns())
        return false;
    IntRect at(x, y, 1, 1);
    moveToImage(at);
    if (at.x < 0 || at.y < 0 || at.x >= width || at.y >= height)
        return lost().empty();
    const uint8_t *pixel = isSparse() ? stored->pixel(at.pos()) : pixelAt(**megaSurface, at.x, at.y);
    color = Color(pixel[0], pixel[1], pixel[2], pixel[3]);
    return lost().empty();
}

bool SparseBitmap::getPixel(int &x, int &y, Color &color, TemporaryPixels &pixels) {
    if (isInColumns() && givesSize()) {
        moveToColumns(x, y);
        pixels.useOwn(*this);
    }
    const bool peeked = peekPixel(x, y, color);
    throwIfLost();
    return peeked;
}

void SparseBitmap::loadForReading(const char *method, TemporaryPixels &pixels) {
    if (!isInColumns())
        loadWhole(method);
    if (givesSize() && form != Form::megaSurface)
        pixels.useSurface(*this, readAll());
    throwIfLost();
}

void SparseBitmap::throwIfLost() const {
    if (!lost().empty())
        throw Exception(Exception::MKXPError, "%s", lost().c_str());
}

} // namespace kirin
