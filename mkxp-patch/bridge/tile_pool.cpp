#include "tile_pool.h"

#include "blit_queue.h"
#include "gl_thread.h"
#include "session.h"
#include "sprite_run.h"

#include "gl-util.h"

#include <SDL.h>

#include <map>
#include <vector>

#ifndef GL_APIENTRY
#define GL_APIENTRY GLAPIENTRY
#endif

namespace kirin {
namespace {

const int pageColumns = pageSide / tileSize;
const int pageSlots = pageColumns * pageColumns;

// The player loads no function for compressed textures. Some forbid SDL's loader with a
// macro, since it needs the context.
struct Astc {
    static const GLenum format = 0x93B0; // GL_COMPRESSED_RGBA_ASTC_4x4_KHR
    void(GL_APIENTRY *image)(GLenum, GLint, GLenum, GLsizei, GLsizei, GLint, GLsizei, const void *) =
        reinterpret_cast<decltype(image)>((SDL_GL_GetProcAddress)("glCompressedTexImage2D"));
    void(GL_APIENTRY *subImage)(GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLsizei, const void *) =
        reinterpret_cast<decltype(subImage)>((SDL_GL_GetProcAddress)("glCompressedTexSubImage2D"));
    bool supported = image && subImage && SDL_GL_ExtensionSupported("GL_KHR_texture_compression_astc_ldr");
};

const Astc &astc() {
    static const Astc *functions = nullptr;
    if (!functions)
        withContext([] { functions = new Astc; });
    return *functions;
}

Vec2i corner(int slot) {
    return Vec2i(slot % pageColumns * tileSize, slot % pageSlots / pageColumns * tileSize);
}

GLuint newTexture() {
    const TEX::ID id = TEX::gen();
    TEX::bind(id);
    TEX::setRepeat(false);
    TEX::setSmooth(false);
    return id.gl;
}

bool isOpaque(const uint8_t *tile) {
    uint32_t all = ~0u, pixel;
    for (int i = 0; i < tileSize * tileSize; ++i)
        all &= *static_cast<uint32_t *>(std::memcpy(&pixel, tile + 4 * i, 4));
    return reinterpret_cast<const uint8_t *>(&all)[3] == 255;
}

// It grows each time that the draws which were held back are made.
uint32_t heldRound = 1;

struct Pool {
    struct Slot {
        uint32_t changes, lastRound;
        bool isOpaque;
    };

    const kirin_format format;
    Slots slots{format, session.tileSlots, [this](int slot, std::shared_ptr<const uint8_t> pixels) { store(slot, std::move(pixels)); }};
    std::vector<Slot> states = std::vector<Slot>(session.tileSlots);
    std::vector<GLuint> pages{};
    std::map<int, std::shared_ptr<const uint8_t>> loaded{}; // and not yet uploaded, by slot

    void store(int slot, std::shared_ptr<const uint8_t> pixels) {
        if (states[slot].lastRound == heldRound) {
            BlitQueue::finishBeforeItsTilesGo();
            SpriteRun::drawHeld();
        }
        while (static_cast<int>(pages.size()) <= slot / pageSlots)
            addPage();
        ++states[slot].changes;
        states[slot].isOpaque = format == KIRIN_RGBA && isOpaque(pixels.get());
        loaded[slot] = std::move(pixels);
    }

    void addPage() {
        pages.push_back(newTexture());
        if (format == KIRIN_RGBA)
            return TEX::allocEmpty(pageSide, pageSide);
        const std::vector<uint8_t> blocks(pageSlots * KIRIN_TILE_BYTES(format)); // OpenGL ES wants data
        withContext([&] { astc().image(GL_TEXTURE_2D, 0, Astc::format, pageSide, pageSide, 0, blocks.size(), blocks.data()); });
    }

    // Neighbouring slots go up together: the rest of a row, whole rows, or the start of one.
    void upload() {
        // A tile's row of pixels is as long as its row of blocks.
        const int tileBytes = KIRIN_TILE_BYTES(format), rowBytes = 4 * tileSize, rows = tileBytes / rowBytes;
        const std::unique_ptr<uint8_t[]> block(new uint8_t[std::min<size_t>(loaded.size(), pageSlots) * tileBytes]);
        for (auto tile = loaded.begin(); tile != loaded.end();) {
            const int first = tile->first;
            int count = 1;
            for (auto next = std::next(tile); next != loaded.end() && next->first == first + count && next->first % pageSlots; ++next)
                ++count;
            const int across = std::min(count, pageColumns - first % pageColumns), down = across == pageColumns ? count / across : 1;
            for (int i = 0; i < across * down; ++i, ++tile)
                copyRows(&block[(i / across * rows * across + i % across) * rowBytes], across * rowBytes, tile->second.get(), tileSize, rows);

            TEX::bind(TEX::ID(pages[first / pageSlots]));
            const IntRect to(corner(first), Vec2i(across * tileSize, down * tileSize));
            if (format == KIRIN_RGBA)
                TEX::uploadSubImage(to.x, to.y, to.w, to.h, block.get(), GL_RGBA);
            else
                withContext([&] {
                    astc().subImage(GL_TEXTURE_2D, 0, to.x, to.y, to.w, to.h, Astc::format, across * down * tileBytes, block.get());
                });
        }
        loaded.clear();
    }
};

// They last as long as the GL context, which frees their textures.
Pool *pools[2];

} // namespace

bool findTile(const SparseBitmap &image, Vec2i pixel, PooledTile &tile) {
    if (!threadCanDraw())
        return false;
    StoredImage &stored = *image.stored;
    const kirin_format format = stored.format == KIRIN_ASTC && astc().supported ? KIRIN_ASTC : KIRIN_RGBA;
    Pool &pool = pools[format] ? *pools[format] : *(pools[format] = new Pool{format});
    const Vec2i cell(pixel.x / tileSize, pixel.y / tileSize);
    if (stored.places.empty())
        stored.places.resize(tilesFor(image.width) * tilesFor(image.height));

    // Hundreds of draws a frame are of tiles that are where they were, and make no call into libkirin.
    StoredImage::Place &place = stored.places[cell.y * tilesFor(image.width) + cell.x];
    if (!place.changes || place.changes != pool.states[place.slot].changes) {
        const int slot = pool.slots.find(image, pixel.x, pixel.y);
        if (slot < 0)
            return false;
        place = {slot, pool.states[slot].changes};
    }
    Pool::Slot &slot = pool.states[place.slot];
    slot.lastRound = heldRound;
    tile = {pool.pages[place.slot / pageSlots], corner(place.slot) - Vec2i(cell.x * tileSize, cell.y * tileSize), &slot.changes, slot.isOpaque};
    return true;
}

void uploadTiles() {
    for (Pool *pool : pools)
        if (pool && !pool->loaded.empty()) {
            const auto start = std::chrono::steady_clock::now();
            pool->upload();
            session.tileLoadTime += std::chrono::steady_clock::now() - start;
        }
}

void uploadHeldTiles() {
    uploadTiles();
    ++heldRound;
}

Slots::Slots(kirin_format format, int count, Store store) : tileBytes(KIRIN_TILE_BYTES(format)), store(std::move(store)) {
    kirin_atlas_open(session.game, format, count, &handle);
}

int Slots::find(const SparseBitmap &image, int x, int y) {
    const auto start = std::chrono::steady_clock::now();
    const int tile = KIRIN_FIRST_TILE + y / tileSize * tilesFor(image.width) + x / tileSize;
    kirin_placement placement = {};
    std::vector<int32_t> slots(room ? room->pitch * room->h / tileBytes : 1);
    Pixels pixels = room ? room : newPixels(tileBytes / 4, 1);
    for (bool mended = false;;) {
        const kirin_status status =
            kirin_atlas_place(handle, image.stored->handle, tile, &placement, slots.data(), pixelAt(*pixels, 0, 0), slots.size());
        if (status == KIRIN_OK)
            break;
        if (status == KIRIN_TOO_SMALL) {
            slots.resize(placement.uploads);
            pixels = newPixels(tileBytes / 4, slots.size());
        } else if (status != KIRIN_FAILED || std::exchange(mended, true) || !image.stored->mend(status)) {
            return -1;
        }
    }
    epoch = placement.epoch;
    // The last comes first, so that what holds them grows once.
    for (int i = placement.uploads - 1; i >= 0; --i)
        if (slots[i] >= 0)
            store(slots[i], {pixels, pixelAt(*pixels, 0, 0) + i * tileBytes});
    session.tileLoadTime += std::chrono::steady_clock::now() - start;
    return placement.slot;
}

void PartTexture::load(const SparseBitmap &image, const IntRect &inside, bool isOneTile) {
    IntRect wanted = isOneTile ? image.tileAround(inside) : inside;
    wanted.w = std::min(wanted.w, image.textureLimit);
    wanted.h = std::min(wanted.h, image.textureLimit);
    // A tile in a shared texture has the wrong neighbours, even if it is the whole image.
    if (!threadCanDraw() || (isCurrent(image) && wanted == part && (isOneTile || !changes)))
        return;
    serial = 0;
    part = wanted;
    PooledTile tile;
    if (isOneTile && findTile(image, part.pos(), tile)) {
        uploadTiles();
        id = tile.page;
        cutout = nullptr;
        size = Vec2i(pageSide, pageSide);
        shift = tile.shift;
        changesSeen = *(changes = tile.changes);
    } else {
        cutOut(image);
    }
    serial = image.serial;
}

void PartTexture::cutOut(const SparseBitmap &image) {
    const std::array<int, 4> key{{part.x, part.y, part.w, part.h}};
    const auto kept = image.cutouts.find(key);
    if (kept != image.cutouts.end()) {
        cutout = kept->second;
    } else {
        if (image.hasCutTooMuch()) // and yet it has not been loaded whole
            image.dropCutouts();
        cutout = std::make_shared<Cutout>(image, part);
        image.cutouts[key] = cutout;
        image.cutPixels += std::max(1LL * part.w * part.h, 4LL * tileSize * tileSize); // drivers round up
    }
    id = cutout->texture;
    size = part.size();
    shift = -part.pos();
    changes = nullptr;
}

unsigned PartTexture::framebuffer() const {
    if (cutout && !cutout->framebuffer) {
        DrawInterruption interruption;
        cutout->framebuffer = FBO::gen().gl;
        FBO::bind(FBO::ID(cutout->framebuffer));
        FBO::setTarget(TEX::ID(id));
    }
    return cutout ? cutout->framebuffer : 0;
}

Cutout::Cutout(const SparseBitmap &image, const IntRect &part) {
    const Pixels pixels = image.read(part);
    texture = newTexture();
    TEX::uploadImage(part.w, part.h, pixels->pixels, GL_RGBA);
    ++session.cutouts;
}

Cutout::~Cutout() {
    const DrawLock lock;
    if (framebuffer)
        FBO::del(FBO::ID(framebuffer));
    TEX::del(TEX::ID(texture));
}

} // namespace kirin
