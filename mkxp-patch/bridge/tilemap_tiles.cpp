#include "tilemap_tiles.h"

#include "sparse.h"
#include "tile_pool.h"

#include "bitmap.h"
#include "gl-util.h"
#include "glstate.h"
#include "quad.h"
#include "shader.h"
#include "table.h"
#include "tileatlas.h"

namespace kirin {
namespace {

const int tileSize = KIRIN_TILE_SIZE;
const int perRow = KIRIN_TILES_PER_ROW;
const int absent = -1;

int heightFor(size_t tiles) {
    return static_cast<int>(tiles / perRow + 1) * tileSize;
}

} // namespace

bool TilemapTiles::follow(const Bitmap &tileset, const Table &table) {
    const Sparse &sparse = Sparse::of(tileset);
    const unsigned current = sparse.isSparse() ? sparse.serial() : 0;
    if (current == serial && (!current || scanned == &table))
        return false;
    serial = current;
    scanned = &table;
    if (!serial)
        return true;

    for (capacity = 1 << 15; capacity > 1 && TileAtlas::minSize(heightFor(capacity), glState.caps.maxTexSize).x < 0;)
        capacity = capacity * 3 / 4;
    // The player leaves out a last row that is not whole.
    positions.resize(sparse.height() / tileSize * perRow + 1);
    restart();
    for (int z = 0; z < table.zSize(); ++z)
        for (int y = 0; y < table.ySize(); ++y)
            for (int x = 0; x < table.xSize(); ++x)
                if (table.at(x, y, z) >= KIRIN_FIRST_TILE)
                    position(table.at(x, y, z) - KIRIN_FIRST_TILE);
    kirin_hint_tiles(sparse.handle(), tiles.data(), tiles.size());
    added = overflowed = false;
    return true;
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

    // An upload between two draws makes the driver finish the first, so load all now.
    for (const int tile : tiles)
        placeTile(sparse, tile);

    FBO::bind(atlas.fbo);
    glState.blend.pushSet(false);
    glState.viewport.pushSet(IntRect(0, 0, atlas.width, atlas.height));
    SimpleShader &shader = shState->shaders().simple;
    shader.bind();
    shader.applyViewportProj();
    shader.setTranslation(Vec2i());
    shader.setTexSize(Vec2i(pageSide, pageSide));

    Quad &quad = shState->gpQuad();
    const int beyondImage = KIRIN_FIRST_TILE + positions.size() - 1;
    for (int i = 0; i < static_cast<int>(tiles.size()); ++i) {
        if (tiles[i] == beyondImage)
            continue;
        const TilePlace from = placeTile(sparse, tiles[i]);
        const Vec2i to = TileAtlas::tileToAtlasCoor(i % perRow, i / perRow, heightFor(tiles.size()), atlas.height);
        TEX::bind(TEX::ID(from.texture));
        quad.setTexPosRect(FloatRect(from.x, from.y, tileSize, tileSize), FloatRect(to.x, to.y, tileSize, tileSize));
        quad.draw();
    }

    glState.viewport.pop();
    glState.blend.pop();
    return true;
}

} // namespace kirin
