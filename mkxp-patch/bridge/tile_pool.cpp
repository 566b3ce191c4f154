#include "tile_pool.h"

#include "session.h"
#include "sparse.h"

#include "gl-util.h"

#include <SDL.h>

#include <vector>

#ifndef GL_APIENTRY
#define GL_APIENTRY GLAPIENTRY
#endif

namespace kirin {
namespace {

const int tileSize = KIRIN_TILE_SIZE;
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

GLuint newTexture() {
    const TEX::ID id = TEX::gen();
    TEX::bind(id);
    TEX::setRepeat(false);
    TEX::setSmooth(false);
    return id.gl;
}

// It lives as long as the GL context, which frees its textures.
class Pool {
public:
    explicit Pool(kirin_format format) : format(format), tileBytes(KIRIN_TILE_BYTES(format)) {
        kirin_atlas_open(session.game, format, session.tileSlots, &atlas);
    }

    TilePlace place(kirin_tileset tileset, int tile) {
        kirin_placement placement = {};
        int32_t oneSlot, *slots = &oneSlot;
        uint8_t onePixels[KIRIN_TILE_BYTES(KIRIN_RGBA)], *pixels = onePixels;
        std::vector<int32_t> manySlots;
        std::unique_ptr<uint8_t[]> manyPixels;
        size_t capacity = 1;
        kirin_status status;
        while ((status = kirin_atlas_place(atlas, tileset, tile, &placement, slots, pixels, capacity)) ==
               KIRIN_TOO_SMALL) {
            capacity = placement.uploads;
            manySlots.resize(capacity);
            manyPixels.reset(new uint8_t[capacity * tileBytes]);
            slots = manySlots.data();
            pixels = manyPixels.get();
        }
        if (status != KIRIN_OK)
            return {0, 0, 0, &epoch, epoch};
        epoch = placement.epoch;
        for (int i = 0; i < placement.uploads; ++i)
            if (slots[i] >= 0)
                upload(locate(slots[i]), pixels + i * tileBytes);
        return locate(placement.slot);
    }

private:
    TilePlace locate(int slot) {
        while (static_cast<int>(pages.size()) <= slot / pageSlots)
            addPage();
        return {pages[slot / pageSlots], slot % pageColumns * tileSize, slot % pageSlots / pageColumns * tileSize,
                &epoch, epoch};
    }

    void addPage() {
        pages.push_back(newTexture());
        if (format == KIRIN_RGBA)
            return TEX::allocEmpty(pageSide, pageSide);
        const std::vector<uint8_t> blocks(pageSlots * tileBytes); // OpenGL ES wants data
        astc().image(GL_TEXTURE_2D, 0, Astc::format, pageSide, pageSide, 0, blocks.size(), blocks.data());
    }

    void upload(const TilePlace &to, const uint8_t *pixels) {
        TEX::bind(TEX::ID(to.texture));
        if (format == KIRIN_RGBA)
            TEX::uploadSubImage(to.x, to.y, tileSize, tileSize, pixels, GL_RGBA);
        else
            astc().subImage(GL_TEXTURE_2D, 0, to.x, to.y, tileSize, tileSize, Astc::format, tileBytes, pixels);
    }

    const kirin_format format;
    const size_t tileBytes;
    kirin_atlas atlas = 0;
    uint32_t epoch = 0;
    std::vector<GLuint> pages;
};

} // namespace

TilePlace placeTile(const Sparse &sparse, int tile) {
    static Pool plain(KIRIN_RGBA), compressed(KIRIN_ASTC);
    const auto start = std::chrono::steady_clock::now();
    Pool &pool = sparse.format() == KIRIN_ASTC && astc().supported ? compressed : plain;
    const TilePlace place = pool.place(sparse.handle(), tile);
    session.tileLoadTime += std::chrono::steady_clock::now() - start;
    return place;
}

void Cutout::upload(const SDL_Surface &pixels) {
    if (!id)
        id = newTexture();
    TEX::bind(TEX::ID(id));
    TEX::uploadImage(pixels.w, pixels.h, pixels.pixels, GL_RGBA);
}

void Cutout::clear() {
    if (id)
        TEX::del(TEX::ID(id));
    id = 0;
}

} // namespace kirin
