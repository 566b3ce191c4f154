#include "sparse.h"

#include "files.h"
#include "gl_thread.h"
#include "session.h"

#include "bitmap.h"
#include "filesystem.h"
#include "gl-util.h"
#include "glstate.h"
#include "graphics.h"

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

// Surrounds the making of an ordinary bitmap. A new texture rebinds the
// framebuffer, and a draw may be under way.
struct Construction {
    GLint framebuffer = 0;
    Construction() {
        GFX_LOCK;
        gl.GetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
        glState.scissorTest.pushSet(false);
    }
    ~Construction() {
        suppliedName = nullptr;
        supplied.reset();
        glState.scissorTest.pop();
        FBO::bind(FBO::ID(framebuffer));
        GFX_UNLOCK;
    }
};

} // namespace

Sparse &Sparse::of(const Bitmap &bitmap) {
    return bitmap.kirinSparse;
}

bool Sparse::open(const char *imageName) {
    kirin_tileset opened;
    if (!session.game || imageName == suppliedName ||
        kirin_tileset_open(session.game, imageName, &opened, &info) != KIRIN_OK)
        return false;
    std::shared_ptr<const kirin_tileset> owned(new kirin_tileset(opened), [](const kirin_tileset *handle) {
        kirin_tileset_close(*handle);
        delete handle;
    });
    if (!seesWhatThePlayerDoes())
        return false;
    if (!indexed())
        findAsThePlayerDoes(imageName);
    if (session.hires && resolves(("Hires/" + std::string(imageName)).c_str())) {
        kirin_tileset_note_fallback(opened, "it has a Hires replacement");
        return false;
    }
    form = Form::tiles;
    tileset = owned;
    name = imageName;
    pixelSerial = ++lastSerial;
    return true;
}

bool Sparse::share(const Sparse &other) {
    if (!other.lendsPixels())
        return false;
    if (!other.isSparse()) // older players cannot clone a mega surface
        supplied = other.readAll();
    *this = other;
    pixelSerial = ++lastSerial;
    tainted = true;
    return true;
}

SDL_Surface *Sparse::takeSupplied(const char *imageName) {
    return imageName == suppliedName ? supplied.release() : nullptr;
}

void Sparse::release() {
    form = Form::ordinary;
    tileset.reset();
    original.reset();
    loss.clear();
}

void Sparse::makeOrdinary(const char *cause) {
    if (!lendsPixels() || isOnLoan())
        return;
    pixelSerial = ++lastSerial;
    if (form == Form::megaSurface || ((isInColumns() || !isTooTall()) && !threadCanDraw()))
        return;

    tainted |= isInColumns();
    // Exact tiles are the image as it was when loaded, and quicker to decode.
    // Lossy ones give way to the image, as long as that is still the same.
    Sparse reopened;
    if (isInColumns() || info.format == KIRIN_RGBA || !reopened.open(name.c_str()) || reopened.height() != height())
        supplied = readAll();
    if (isSparse() && loss.empty())
        kirin_tileset_note_fallback(handle(), (std::string(cause) + " needs the whole image").c_str());
    adoptSupplied();
}

// The player's own constructor decides between a texture and a mega surface.
void Sparse::adoptSupplied() {
    Construction construction;
    suppliedName = name.c_str();
    Bitmap ordinary(suppliedName);
    takeInsides(*bitmap, ordinary);
    form = *megaSurface ? Form::megaSurface : Form::ordinary;
    tileset.reset();
    original.reset();
}

// It makes the calls that the script would have made, and so gets the same bitmap.
void Sparse::makeColumns(const char *cause) {
    if (isInColumns() || !threadCanDraw())
        return;
    makeOrdinary(cause);
    Construction construction;
    const Columns layout = columns();
    Bitmap copy(layout.count * layout.width, layout.height);
    for (int x = 0, y = 0; y < height(); x += layout.width, y += layout.height) {
        Loan loan;
        loan.hold(*this);
        copy.blt(x, 0, *bitmap, IntRect(0, y, layout.width, std::min(layout.height, height() - y)));
    }
    if (tainted)
        copy.taintArea(copy.rect());
    takeInsides(*bitmap, copy);
    form = Form::columns;
}

void Sparse::makeOrdinaryOrColumns(const char *method) {
    if (!lendsPixels() || isOnLoan())
        return;
    if (!canHaveColumns())
        return makeOrdinary(method);
    makeColumns(method);
    pixelSerial = ++lastSerial;
}

// A bitmap that has no texture by now is in a thread that cannot draw, where any will do.
void Sparse::lendTexture(Loan &loan) {
    if (isInColumns() && threadCanDraw())
        loan.hold(*this);
    else
        loan.lendTexture(*this, 0, width(), std::min(height(), glState.caps.maxTexSize));
}

// Older players refuse this for a mega surface, but not for the script's copy.
bool Sparse::replacePixels(const void *pixels, int size) {
    makeOrdinary("replaceRaw");
    if (!lendsPixels() || size != 4LL * width() * height())
        return false;
    if (form != Form::megaSurface) // this thread cannot draw
        return true;
    std::memcpy((*megaSurface)->pixels, pixels, size);
    tainted = true;
    bitmap->modified();
    return true;
}

bool Sparse::isTooTall() const {
    return info.height > glState.caps.maxTexSize;
}

bool Sparse::deniesMega() {
    askedMega |= isSparse();
    return askedMega && lendsPixels();
}

// Under enableHires the copy would be a pair of bitmaps, which takeInsides cannot move.
bool Sparse::canHaveColumns() const {
    return standsForColumns() && columns().fitInTexture && !session.hires;
}

Columns Sparse::columns() const {
    return Columns(width(), height(), glState.caps.maxTexSize);
}

void Sparse::unfold(const IntRect &rect) const {
    if (rect.x >= width() && standsForColumns())
        const_cast<IntRect &>(rect) = columns().unfold(rect);
}

void Sparse::fold(int &x, int &y) const {
    if (!isInColumns())
        return;
    const IntRect folded = columns().fold(IntRect(x, y, 1, 1));
    x = folded.x;
    y = folded.y;
}

} // namespace kirin
