// The player's own code draws a sparse bitmap. These classes show it other values for as
// long as they live. Each is set once, and must not be skipped by one of Ruby's exceptions.
#pragma once

#include <memory>
#include <utility>

struct SDL_Surface;

namespace kirin {

class SparseBitmap;

template <class T> class TemporaryValue {
public:
    void set(T &variable, T value) {
        changed = {&variable, Restore{std::exchange(variable, value)}};
    }

private:
    struct Restore {
        T own;
        void operator()(T *variable) const { *variable = own; }
    };
    std::unique_ptr<T, Restore> changed;
};

// Makes a sparse bitmap pass for an ordinary one in this thread.
class TemporaryPixels {
public:
    ~TemporaryPixels() {
        if (image)
            end();
    }

    // The bitmap passes for the texture or the surface that it has.
    void useOwn(SparseBitmap &of);
    // The bitmap passes for one with these pixels.
    void useTexture(SparseBitmap &of, unsigned texture, int width, int height, unsigned framebuffer = 0);
    void useSurface(SparseBitmap &of, std::shared_ptr<SDL_Surface> pixels);

    static bool existFor(const SparseBitmap &image);

private:
    void swapInsides();
    void end();

    SparseBitmap *image = nullptr;
    const TemporaryPixels *outer;
    bool swapped;
    struct {
        unsigned texture, framebuffer;
        int width, height;
        SDL_Surface *megaSurface, *readBack;
    } other;
    std::shared_ptr<SDL_Surface> surface;
};

} // namespace kirin
