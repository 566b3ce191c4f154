#include "sparse_bitmap.h"

#include "gl-util.h"

#include <SDL.h>

namespace kirin {

// One Ruby thread can ask for a bitmap's size while another is drawing it.
static thread_local const TemporaryPixels *innermost = nullptr;

bool TemporaryPixels::existFor(const SparseBitmap &image) {
    const TemporaryPixels *pixels = innermost;
    while (pixels && pixels->image != &image)
        pixels = pixels->outer;
    return pixels != nullptr;
}

void TemporaryPixels::useOwn(SparseBitmap &of) {
    image = &of;
    swapped = false;
    outer = std::exchange(innermost, this);
}

void TemporaryPixels::useTexture(SparseBitmap &of, unsigned texture, int width, int height, unsigned framebuffer) {
    useOwn(of);
    other = {texture, framebuffer, width, height, surface.get(), nullptr};
    swapped = true;
    swapInsides();
}

void TemporaryPixels::useSurface(SparseBitmap &of, Pixels pixels) {
    surface = std::move(pixels);
    SDL_SetSurfaceBlendMode(surface.get(), SDL_BLENDMODE_NONE); // as every mega surface has
    useTexture(of, 0, 0, 0);
}

void TemporaryPixels::swapInsides() {
    TEXFBO &own = *image->texture;
    std::swap(own.tex.gl, other.texture);
    std::swap(own.fbo.gl, other.framebuffer);
    std::swap(own.width, other.width);
    std::swap(own.height, other.height);
    std::swap(*image->megaSurface, other.megaSurface);
    std::swap(*image->readBack, other.readBack);
}

void TemporaryPixels::end() {
    if (swapped) {
        swapInsides();
        if (other.readBack)
            SDL_FreeSurface(other.readBack);
    }
    innermost = outer;
}

} // namespace kirin
