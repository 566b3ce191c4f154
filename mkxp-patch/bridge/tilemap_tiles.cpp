#include "tilemap_tiles.h"

#include "gl_thread.h"
#include "sparse.h"
#include "tile_pool.h"

#include "bitmap.h"
#include "gl-util.h"
#include "glstate.h"
#include "quad.h"
#include "quadarray.h"
#include "shader.h"
#include "table.h"
#include "tileatlas.h"

#include <algorithm>

namespace kirin {
namespace {

const int tileSize = KIRIN_TILE_SIZE;
const int perRow = KIRIN_TILES_PER_ROW;
const int absent = -1;

// The player's quads have 16-bit indices.
const size_t mostTiles = 8192;

// In steps, since the player reuses the last atlas's texture if it has the same size.
int heightFor(size_t tiles) {
    const int rowsPerStep = 24;
    return static_cast<int>(tiles / (rowsPerStep * perRow) + 1) * rowsPerStep * tileSize;
}

} // namespace

bool TilemapTiles::mustWait(const Bitmap &tileset) const {
    return (serial || Sparse::of(tileset).isSparse()) && !threadCanDraw();
}

bool TilemapTiles::follow(const Bitmap &tileset, const Table &table) {
    const Sparse &sparse = Sparse::of(tileset);
    const unsigned current = sparse.isSparse() ? sparse.serial() : 0;
    if (current == serial && (!current || scanned == &table))
        return false;
    serial = current;
    scanned = &table;
    if (!serial)
        return true;

    for (capacity = mostTiles; capacity > 1 && TileAtlas::minSize(heightFor(capacity), glState.caps.maxTexSize).x < 0;)
        capacity = capacity * 3 / 4;
    // The player leaves out a last row that is not whole.
    positions.resize(sparse.height() / tileSize * perRow + 1);
    restart();
    for (int z = 0; z < table.zSize(); ++z)
        for (int y = 0; y < table.ySize(); ++y)
            for (int x = 0; x < table.xSize(); ++x)
                if (table.at(x, y, z) >= KIRIN_FIRST_TILE)
                    position(table.at(x, y, z) - KIRIN_FIRST_TILE);
    std::vector<int> inImage(tiles);
    inImage.erase(std::remove(inImage.begin(), inImage.end(), beyondImage()), inImage.end());
    kirin_hint_tiles(sparse.handle(), inImage.data(), inImage.size());
    added = overflowed = false;
    return true;
}

// The one id that stands for every tile past the image's last whole row.
int TilemapTiles::beyondImage() const {
    return KIRIN_FIRST_TILE + static_cast<int>(positions.size()) - 1;
}

void TilemapTiles::restart() {
    tiles.clear();
    std::fill(positions.begin(), positions.end(), absent);
}

int TilemapTiles::height(const Bitmap &tileset) const {
    return Sparse::of(tileset).isSparse() ? heightFor(tiles.size()) : tileset.height();
}

int TilemapTiles::position(int nth) {
    if (!serial)
        return nth;
    nth = std::min<int>(nth, positions.size() - 1);
    if (positions[nth] == absent) {
        added = true;
        if (tiles.size() == capacity)
            return overflowed = true, 0;
        positions[nth] = tiles.size();
        tiles.push_back(KIRIN_FIRST_TILE + nth);
    }
    return positions[nth];
}

// When the atlas is full it starts over with the tiles on screen. Should even
// those not fit, the player gets the ordinary bitmap, and reports its limit.
bool TilemapTiles::outgrown(const Bitmap &tileset) {
    if (overflowed && restarted) {
        Sparse::of(tileset).makeOrdinary("a Tilemap with too many tiles on screen");
        serial = 0;
    } else if (overflowed) {
        restart();
    }
    restarted = overflowed;
    overflowed = false;
    return std::exchange(added, false);
}

bool TilemapTiles::fill(const Bitmap &tileset, TEXFBO &atlas) {
    const Sparse &sparse = Sparse::of(tileset);
    if (!sparse.isSparse())
        return false;

    FBO::bind(atlas.fbo);
    glState.blend.pushSet(false);
    glState.viewport.pushSet(IntRect(0, 0, atlas.width, atlas.height));
    SimpleShader &shader = shState->shaders().simple;
    shader.bind();
    shader.applyViewportProj();
    shader.setTranslation(Vec2i());
    shader.setTexSize(Vec2i(pageSide, pageSide));
    drawTiles(sparse, atlas, 0, tiles.size());
    glState.viewport.pop();
    glState.blend.pop();
    return true;
}

// Draws in few calls, which needs all of the tiles to be in the pool at once.
void TilemapTiles::drawTiles(const Sparse &sparse, const TEXFBO &atlas, int first, int end) const {
    std::vector<TilePlace> places(end - first);
    const auto placeAll = [&] {
        for (int i = first; i < end; ++i)
            places[i - first] = placeTile(sparse, tiles[i]);
        return places.empty() || places.front().isCurrent();
    };
    // The first round may have evicted other tiles, and not these.
    if (!placeAll() && !placeAll()) {
        drawTiles(sparse, atlas, first, (first + end) / 2);
        return drawTiles(sparse, atlas, (first + end) / 2, end);
    }

    SimpleQuadArray quads;
    quads.resize(places.size());
    for (int i = first; i < end; ++i) {
        const TilePlace &from = places[i - first];
        const Vec2i to = TileAtlas::tileToAtlasCoor(i % perRow, i / perRow, heightFor(tiles.size()), atlas.height);
        const int side = tiles[i] == beyondImage() || !from.texture ? 0 : tileSize;
        Quad::setTexPosRect(&quads.vertices[4 * (i - first)], FloatRect(from.x, from.y, side, side),
                            FloatRect(to.x, to.y, side, side));
    }
    quads.commit();
    for (size_t start = 0, next = 0; start < places.size(); start = next) {
        while (next < places.size() && places[next].texture == places[start].texture)
            ++next;
        TEX::bind(TEX::ID(places[start].texture));
        quads.draw(start, next - start);
    }
}

} // namespace kirin
