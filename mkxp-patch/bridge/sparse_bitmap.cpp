#include "sparse_bitmap.h"

#include "files.h"
#include "gl_thread.h"
#include "session.h"

#include "bitmap.h"
#include "filesystem.h"
#include "glstate.h"
#include "sharedstate.h"

#include <SDL.h>

#include <cstring>

namespace kirin {
namespace {

unsigned lastSerial = 0;

// What adoptSupplied() has for the constructor, known by the address of the name.
thread_local const char *suppliedName = nullptr;
thread_local Surface supplied;

// Throws if the player, with its path cache off, would not find the name.
void findAsThePlayerDoes(const char *name) {
    struct : FileSystem::OpenHandler {
        bool tryRead(SDL_RWops &ops, const char *) override { return SDL_RWclose(&ops), true; }
    } handler;
    shState->fileSystem().openRead(handler, name);
}

} // namespace

SparseBitmap &SparseBitmap::of(const Bitmap &bitmap) {
    return bitmap.kirinImage;
}

bool SparseBitmap::open(const char *imageName) {
    kirin_tileset handle;
    kirin_tileset_info info;
    if (!session.game || imageName == suppliedName ||
        kirin_tileset_open(session.game, imageName, &handle, &info) != KIRIN_OK)
        return false;
    const std::shared_ptr<StoredImage> opened(new StoredImage{handle, info.format, nullptr, IntRect(), {}});
    if (!seesWhatThePlayerDoes())
        return false;
    if (!indexed())
        findAsThePlayerDoes(imageName);
    if (session.hires && resolves(("Hires/" + std::string(imageName)).c_str())) {
        kirin_tileset_note_fallback(handle, "it has a Hires replacement");
        return false;
    }
    ImageState::operator=({Form::tiles, info.width, info.height, glState.caps.maxTexSize, session.hires, false});
    stored = opened;
    name = imageName;
    serial = ++lastSerial;
    return true;
}

bool SparseBitmap::share(const SparseBitmap &other) {
    if (!other.isManaged())
        return false;
    if (!other.isSparse()) // older players cannot clone a mega surface
        supplied = other.readAll();
    *this = other;
    serial = ++lastSerial;
    tainted = true;
    return true;
}

SDL_Surface *SparseBitmap::takeSupplied(const char *imageName) {
    return imageName == suppliedName ? supplied.release() : nullptr;
}

void SparseBitmap::loadWhole(const char *cause) {
    if (!givesSize())
        return;
    serial = ++lastSerial;
    if (form == Form::megaSurface || ((isInColumns() || !isTooTall()) && !threadCanDraw()))
        return;

    tainted |= isInColumns();
    // Exact tiles are the image as it was when loaded, and quicker to decode.
    // Lossy ones give way to the image, as long as that is still the same.
    SparseBitmap reopened;
    const bool fromFile =
        isSparse() && stored->format != KIRIN_RGBA && reopened.open(name.c_str()) && reopened.height == height;
    supplied = fromFile ? nullptr : readAll();
    if (isSparse() && loss.empty())
        kirin_tileset_note_fallback(stored->handle, (std::string(cause) + " needs the whole image").c_str());
    adoptSupplied();
}

// The player's own constructor decides between a texture and a mega surface.
void SparseBitmap::adoptSupplied() {
    DrawInterruption interruption;
    TemporaryValue<const char *> supplying;
    supplying.set(suppliedName, name.c_str());
    Bitmap ordinary(suppliedName);
    takeInsides(*bitmap, ordinary);
    form = *megaSurface ? Form::megaSurface : Form::ordinary;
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
}

void SparseBitmap::loadForMethod(const char *method, TemporaryPixels &pixels) {
    if (!givesSize())
        return;
    serial = ++lastSerial;
    if (canHaveColumns())
        loadColumns(method);
    else
        loadWhole(method);

    if (isInColumns() && threadCanDraw())
        pixels.useOwn(*this);
    else if (isSparse() || canHaveColumns()) // this thread cannot draw, so any texture will do
        pixels.useTexture(*this, 0, width, std::min(height, textureLimit));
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

bool SparseBitmap::deniesMega() {
    askedMega |= isSparse();
    return askedMega && isManaged();
}

void SparseBitmap::moveToImage(const IntRect &rect) const {
    if (rect.x >= width && standsForColumns())
        const_cast<IntRect &>(rect) = columns().toImage(rect);
}

void SparseBitmap::moveToColumns(int &x, int &y) const {
    if (!isInColumns())
        return;
    const IntRect moved = columns().toCopy(IntRect(x, y, 1, 1));
    x = moved.x;
    y = moved.y;
}

} // namespace kirin
