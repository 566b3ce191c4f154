#include "tile_pool.h"

#include "gl_thread.h"
#include "session.h"

#include "gl-util.h"

#include <SDL.h>

#include <vector>

#ifndef GL_APIENTRY
#define GL_APIENTRY GLAPIENTRY
#endif

namespace kirin {
namespace {

// Slots lie in square textures of this side, added as needed.
const int pageSide = 512;
const int pageColumns = pageSide / tileSize;
const int pageSlots = pageColumns * pageColumns;

// The player loads no function for compressed textures.
struct Astc {
    static const GLenum format = 0x93B0; // GL_COMPRESSED_RGBA_ASTC_4x4_KHR
    void(GL_APIENTRY *image)(GLenum, GLint, GLenum, GLsizei, GLsizei, GLint, GLsizei, const void *) =
        reinterpret_cast<decltype(image)>(SDL_GL_GetProcAddress("glCompressedTexImage2D"));
    void(GL_APIENTRY *subImage)(GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLsizei, const void *) =
        reinterpret_cast<decltype(subImage)>(SDL_GL_GetProcAddress("glCompressedTexSubImage2D"));
    bool supported = image && subImage && SDL_GL_ExtensionSupported("GL_KHR_texture_compression_astc_ldr");
};

const Astc &astc() {
    static const Astc functions;
    return functions;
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

struct Pool {
    const kirin_format format;
    Slots slots{format, session.tileSlots, [this](int slot, const uint8_t *pixels) { upload(slot, pixels); }};
    std::vector<GLuint> pages{};

    void addPage() {
        pages.push_back(newTexture());
        if (format == KIRIN_RGBA)
            return TEX::allocEmpty(pageSide, pageSide);
        const std::vector<uint8_t> blocks(pageSlots * KIRIN_TILE_BYTES(format)); // OpenGL ES wants data
        astc().image(GL_TEXTURE_2D, 0, Astc::format, pageSide, pageSide, 0, blocks.size(), blocks.data());
    }

    void upload(int slot, const uint8_t *pixels) {
        while (static_cast<int>(pages.size()) <= slot / pageSlots)
            addPage();
        TEX::bind(TEX::ID(pages[slot / pageSlots]));
        const Vec2i to = corner(slot);
        if (format == KIRIN_RGBA)
            TEX::uploadSubImage(to.x, to.y, tileSize, tileSize, pixels, GL_RGBA);
        else
            astc().subImage(GL_TEXTURE_2D, 0, to.x, to.y, tileSize, tileSize, Astc::format,
                            KIRIN_TILE_BYTES(format), pixels);
    }
};

} // namespace

Slots::Slots(kirin_format format, int count, Store store) : tileBytes(KIRIN_TILE_BYTES(format)), store(std::move(store)) {
    kirin_atlas_open(session.game, format, count, &handle);
}

int Slots::find(const SparseBitmap &image, int x, int y) {
    const auto start = std::chrono::steady_clock::now();
    const int tile = KIRIN_FIRST_TILE + y / tileSize * tilesFor(image.width) + x / tileSize;
    kirin_placement placement = {};
    std::vector<int32_t> slots(1);
    std::unique_ptr<uint8_t[]> pixels(new uint8_t[tileBytes]);
    for (bool mended = false;;) {
        const kirin_status status =
            kirin_atlas_place(handle, image.stored->handle, tile, &placement, slots.data(), pixels.get(), slots.size());
        if (status == KIRIN_OK)
            break;
        if (status == KIRIN_TOO_SMALL) {
            slots.resize(placement.uploads);
            pixels.reset(new uint8_t[slots.size() * tileBytes]);
        } else if (status != KIRIN_FAILED || std::exchange(mended, true) || !image.stored->mend(status)) {
            return -1;
        }
    }
    epoch = placement.epoch;
    // The last comes first, so that what holds them grows once.
    for (int i = placement.uploads - 1; i >= 0; --i)
        if (slots[i] >= 0)
            store(slots[i], &pixels[i * tileBytes]);
    session.tileLoadTime += std::chrono::steady_clock::now() - start;
    return placement.slot;
}

void PartTexture::load(const SparseBitmap &image, const IntRect &inside, bool isOneTile) {
    IntRect wanted = isOneTile ? image.tileAround(inside) : inside;
    wanted.w = std::min(wanted.w, image.textureLimit);
    wanted.h = std::min(wanted.h, image.textureLimit);
    // A tile in a shared texture has the wrong neighbours, even if it is the whole image.
    if (!threadCanDraw() || (isCurrent(image) && wanted == part && (isOneTile || !epoch)))
        return;
    serial = 0;
    part = wanted;
    if (!isOneTile || !findTile(image))
        cutOut(image);
    serial = image.serial;
}

bool PartTexture::findTile(const SparseBitmap &image) {
    // They last as long as the GL context, which frees their textures.
    static Pool &plain = *new Pool{KIRIN_RGBA}, &compressed = *new Pool{KIRIN_ASTC};
    Pool &pool = image.stored->format == KIRIN_ASTC && astc().supported ? compressed : plain;
    const int slot = pool.slots.find(image, part.x, part.y);
    if (slot < 0)
        return false;
    id = pool.pages[slot / pageSlots];
    cutout = nullptr;
    size = Vec2i(pageSide, pageSide);
    shift = corner(slot) - part.pos();
    epoch = &pool.slots.epoch;
    epochFound = *epoch;
    return true;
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
    epoch = nullptr;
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
    if (framebuffer)
        FBO::del(FBO::ID(framebuffer));
    TEX::del(TEX::ID(texture));
}

} // namespace kirin
