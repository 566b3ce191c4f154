#include "loan.h"

#include "sparse.h"

#include "gl-util.h"

#include <SDL.h>

namespace kirin {
namespace {

// One Ruby thread can ask for a bitmap's size while another is drawing it.
thread_local const Loan *innermost = nullptr;

} // namespace

void FreeSurface::operator()(SDL_Surface *surface) const {
    SDL_FreeSurface(surface);
}

bool Loan::existsFor(const Sparse &sparse) {
    const Loan *loan = innermost;
    while (loan && loan->sparse != &sparse)
        loan = loan->outer;
    return loan != nullptr;
}

void Loan::hold(Sparse &of) {
    sparse = &of;
    swapped = false;
    outer = std::exchange(innermost, this);
}

void Loan::lendTexture(Sparse &of, unsigned texture, int width, int height, unsigned framebuffer) {
    lend(of, {texture, framebuffer, width, height, nullptr, nullptr});
}

void Loan::lendSurface(Sparse &of, Surface pixels) {
    lentSurface = std::move(pixels);
    lend(of, {0, 0, 0, 0, lentSurface.get(), nullptr});
}

void Loan::lend(Sparse &of, const Insides &lent) {
    hold(of);
    other = lent;
    swapped = true;
    swapInsides();
}

void Loan::swapInsides() {
    TEXFBO &own = *sparse->texture;
    std::swap(own.tex.gl, other.texture);
    std::swap(own.fbo.gl, other.framebuffer);
    std::swap(own.width, other.width);
    std::swap(own.height, other.height);
    std::swap(*sparse->megaSurface, other.megaSurface);
    std::swap(*sparse->readBack, other.readBack);
}

void Loan::end() {
    if (swapped) {
        swapInsides();
        if (other.readBack)
            SDL_FreeSurface(other.readBack);
    }
    innermost = outer;
}

} // namespace kirin
