// Makes a script's blits of tiles into one bitmap in a few calls. They wait in a queue
// until something could tell: a frame, or nearly any other method of any bitmap.
#pragma once

#include "tile_pool.h"

namespace kirin {

class BlitQueue {
public:
    // In Bitmap::blt: after true the blit is done, as far as anyone can tell. Newer players
    // clip it before they ask what lies under it, and blend from a mega surface too.
    template <class B, class BitmapPrivate>
    static bool add(const B &dest, BitmapPrivate *p, Vec2i at, const B &source, const IntRect &from, int opacity, bool isNewer);

    // This comes before anything that reads or changes a bitmap, and before a frame.
    static void finish() {
        if (target)
            finishNow();
    }
    // Even a method that is passing the queue must let it go first then.
    static void finishBeforeItsTilesGo();
    // For a bitmap that is disposed.
    static void forget(const void *dest) {
        if (target == dest)
            clear();
    }

    // Lets the queue wait through a method that changes only a rectangle which it does not touch.
    class Passing {
    public:
        Passing(const void *dest, const IntRect &rect, const void *source = nullptr) {
            if (target)
                pass(dest, rect, source);
        }

    private:
        void pass(const void *dest, const IntRect &rect, const void *source);
        TemporaryValue<bool> underWay;
    };

private:
    static bool add(const void *dest, const TEXFBO &texture, const IntRect &to, const SparseBitmap &source, Vec2i from, int blend);
    static void finishNow();
    static void clear();

    static const void *target; // the Bitmap, or null while the queue is empty
    static bool targetKnows;   // it has been told of a change, and nothing can have looked since
};

template <class B, class BitmapPrivate>
bool BlitQueue::add(const B &dest, BitmapPrivate *p, Vec2i at, const B &source, const IntRect &from, int opacity, bool isNewer) {
    const SparseBitmap &image = SparseBitmap::of(source);
    if (!image.holdsInOneTile(from) || opacity <= 0 || (!isNewer && image.isOverLimit() && !image.standsForColumns()) ||
        dest.isDisposed() || SparseBitmap::of(dest).isManaged() || p->megaSurface || p->animation.enabled)
        return false;
    const IntRect to(at, from.size()), inside = clippedTo(to, p->gl.width, p->gl.height), &drawn = isNewer ? inside : to;
    if (inside.w <= 0 || inside.h <= 0)
        return false;
    const int blend = opacity < 255 || p->touchesTaintedArea(drawn) ? std::min(opacity, 255) : 0;
    if (!add(&dest, p->gl, inside, image, from.pos() + inside.pos() - at, blend))
        return false;
    p->addTaintedArea(drawn);
    if (!std::exchange(targetKnows, true))
        p->onModified();
    return true;
}

} // namespace kirin
