#include "sparse_bitmap.h"

#include "files.h"
#include "gl_thread.h"
#include "session.h"

#include "bitmap.h"
#include "glstate.h"
#include "sharedstate.h"

#include <SDL.h>

#include <cstring>

namespace kirin {
namespace {

unsigned lastSerial = 0;

// What adopt() has for the constructor, known by the address of the name.
thread_local const char *suppliedName = nullptr;
thread_local SDL_Surface *supplied = nullptr;

// The player ties a bitmap and its Hires replacement together by their textures.
bool hasPartInHires(const std::string &name) {
    return session.hires && (name.compare(0, 6, "Hires/") == 0 || !seesWhatThePlayerDoes() || resolves(("Hires/" + name).c_str()));
}

} // namespace

bool SparseBitmap::load(const char *imageName, const StoredImage::Decoder &decoder) {
    if (imageName == suppliedName)
        return (decoder.surface = std::exchange(supplied, nullptr)) != nullptr;
    if (!session.game)
        return false;
    if (hasPartInHires(imageName)) {
        if (const auto image = StoredImage::openOptimized(imageName))
            kirin_tileset_note_fallback(image->handle, "it has a Hires replacement");
        return false;
    }
    if (const auto image = StoredImage::load(imageName, decoder, true)) {
        ImageState::operator=({Form::tiles, image->info.width, image->info.height, glState.caps.maxTexSize, session.hires, false});
        stored = image;
        name = imageName;
        change();
    }
    return true;
}

bool SparseBitmap::share(SparseBitmap &other) {
    // A script that keeps drawing into clones is served sooner by copies of one texture.
    if (other.isSparse() && !other.isOverLimit() && other.stored->wholeLoads > 0)
        other.loadWhole(nullptr);
    if (!other.isManaged())
        return false;
    const Pixels own = other.isSparse() ? nullptr : other.readAll(); // older players cannot clone a mega surface
    *this = other;
    megaPixels = own;
    serial = ++lastSerial;
    tainted = true;
    return true;
}

void SparseBitmap::change() {
    serial = ++lastSerial;
    dropCutouts();
}

void SparseBitmap::loadWhole(const char *cause) {
    if (!givesSize())
        return;
    if (form == Form::megaSurface)
        return change();
    if ((isInColumns() || !isOverLimit()) && !threadCanDraw())
        return;

    change();
    tainted |= isInColumns();
    // Exact tiles are the image as it was when loaded, and quicker to decode.
    // Lossy ones give way to the image, as long as that is still the same.
    const auto reopened = isSparse() && stored->format != KIRIN_RGBA ? StoredImage::openOptimized(name.c_str()) : nullptr;
    const Pixels pixels = reopened && reopened->info.height == height ? nullptr
                          : stored.use_count() == 1                   ? stored->surfaceWith(IntRect(0, 0, width, height))
                                                                      : readAll();
    if (cause && isSparse() && stored->isOptimized && lost().empty())
        kirin_tileset_note_fallback(stored->handle, (std::string(cause) + " needs the whole image").c_str());
    ++session.wholeLoads;
    if (stored)
        ++stored->wholeLoads;
    adopt(pixels);
}

// The player's own constructor decides between a texture and a mega surface. Without
// pixels it decodes the file.
void SparseBitmap::adopt(const Pixels &pixels) {
    DrawInterruption interruption;
    TemporaryValue<const char *> supplying;
    supplying.set(suppliedName, name.c_str());
    supplied = pixels ? viewOf(pixels->pixels, width, height) : nullptr;
    Bitmap ordinary(suppliedName);
    takeInsides(*bitmap, ordinary);
    form = *megaSurface ? Form::megaSurface : Form::ordinary;
    megaPixels = *megaSurface ? pixels : nullptr;
    loss = lost();
    stored.reset();
}

// It makes the calls that the script would have made, and so gets the same bitmap.
void SparseBitmap::loadColumns(const char *cause) {
    if (isInColumns() || !threadCanDraw())
        return;
    loadWhole(cause);
    DrawInterruption interruption;
    const Columns layout = columns();
    Bitmap copy(layout.count * layout.width, layout.height);
    for (int x = 0, y = 0; y < height; x += layout.width, y += layout.height) {
        TemporaryPixels pixels;
        pixels.useOwn(*this);
        copy.blt(x, 0, *bitmap, IntRect(0, y, layout.width, std::min(layout.height, height - y)));
    }
    if (tainted)
        copy.taintArea(copy.rect());
    takeInsides(*bitmap, copy);
    form = Form::columns;
    megaPixels = nullptr;
}

void SparseBitmap::loadForMethod(const char *method, TemporaryPixels &pixels) {
    if (!givesSize())
        return;
    change();
    if (canHaveColumns())
        loadColumns(method);
    else
        loadWhole(method);

    if (isInColumns() && threadCanDraw())
        pixels.useOwn(*this);
    else if (isSparse() || canHaveColumns()) // this thread cannot draw, so any texture will do
        pixels.useTexture(*this, 0, std::min(width, textureLimit), std::min(height, textureLimit));
}

// Older players refuse this for a mega surface, but not for the script's copy.
bool SparseBitmap::replacePixels(const void *pixels, int size) {
    loadWhole("replaceRaw");
    if (!isManaged() || size != 4LL * width * height)
        return false;
    if (form != Form::megaSurface) // this thread cannot draw
        return true;
    std::memcpy((*megaSurface)->pixels, pixels, size);
    tainted = true;
    bitmap->modified();
    return true;
}

bool SparseBitmap::answerMega(bool &isMega, int (*scriptsColumnWidth)()) {
    if (isSparse() && stored->info.is_tileset && !std::exchange(askedMega, true))
        if (const int column = scriptsColumnWidth())
            foldWidth = column;
    isMega = !askedMega && isOverLimit();
    return isManaged();
}

void SparseBitmap::moveToImage(const IntRect &rect) const {
    if (rect.x >= foldWidth && standsForColumns())
        const_cast<IntRect &>(rect) = Columns(foldWidth, height, textureLimit).toImage(rect);
}

void SparseBitmap::moveToColumns(int &x, int &y) const {
    if (!isInColumns())
        return;
    const IntRect moved = columns().toCopy(IntRect(x, y, 1, 1));
    x = moved.x;
    y = moved.y;
}

} // namespace kirin
