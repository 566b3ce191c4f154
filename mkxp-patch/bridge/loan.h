#pragma once

#include <memory>

struct SDL_Surface;

namespace kirin {

class Sparse;

struct FreeSurface {
    void operator()(SDL_Surface *surface) const;
};
using Surface = std::unique_ptr<SDL_Surface, FreeSurface>;

// For as long as a loan lives, a sparse bitmap passes for an ordinary one in this
// thread, and the player's own code draws with it. A Loan is used once, and must
// not be skipped by one of Ruby's exceptions.
class Loan {
public:
    Loan() = default;
    Loan(const Loan &) = delete;
    Loan &operator=(const Loan &) = delete;
    ~Loan() {
        if (sparse)
            end();
    }

    // The bitmap passes for the texture or the surface that it has, and keeps it.
    void hold(Sparse &of);
    // The bitmap passes for one with these pixels.
    void lendTexture(Sparse &of, unsigned texture, int width, int height, unsigned framebuffer = 0);
    void lendSurface(Sparse &of, Surface pixels);

    static bool existsFor(const Sparse &sparse);

private:
    struct Insides {
        unsigned texture, framebuffer;
        int width, height;
        SDL_Surface *megaSurface, *readBack;
    };
    void lend(Sparse &of, const Insides &lent);
    void swapInsides();
    void end();

    Sparse *sparse = nullptr;
    const Loan *outer;
    bool swapped;
    Insides other;
    Surface lentSurface;
};

} // namespace kirin
