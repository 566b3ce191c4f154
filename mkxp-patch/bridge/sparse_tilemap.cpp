#include "sparse_tilemap.h"

#include "gl_thread.h"

#include "bitmap.h"
#include "table.h"
#include "tileatlas.h"

#include <SDL.h>

#include <cstring>

namespace kirin {
namespace {

const int perRow = KIRIN_TILES_PER_ROW;
const int pitch = 4 * perRow * tileSize;
const int transparent = 0, unknown = -1;

// In steps, since the player reuses the last atlas's texture if it has the same size.
int heightFor(int tiles) {
    const int rowsPerStep = 24;
    return (tiles / (rowsPerStep * perRow) + 1) * rowsPerStep * tileSize;
}

// How many tiles the player's atlas has room for.
int mostTiles(int textureLimit) {
    int tiles = 8192;
    while (tiles > 1 && TileAtlas::minSize(heightFor(tiles), textureLimit).x < 0)
        tiles = tiles * 3 / 4;
    return tiles;
}

// The ids in a table, once each, of an image's first `count` tiles.
std::vector<int32_t> tilesIn(const Table &table, size_t count) {
    std::vector<int32_t> ids;
    std::vector<char> seen(count);
    for (int z = 0; z < table.zSize(); ++z)
        for (int y = 0; y < table.ySize(); ++y)
            for (int x = 0; x < table.xSize(); ++x) {
                const size_t nth = table.at(x, y, z) - KIRIN_FIRST_TILE;
                if (nth < count && !std::exchange(seen[nth], true))
                    ids.push_back(table.at(x, y, z));
            }
    return ids;
}

} // namespace

bool SparseTilemap::mustWait(const Bitmap &tileset) const {
    return (image || SparseBitmap::of(tileset).isSparse()) && !threadCanDraw();
}

bool SparseTilemap::follow(const Bitmap &tileset, const Table &table) {
    SparseBitmap &current = SparseBitmap::of(tileset);
    if (current.isSparse() ? serial == current.serial && scanned == &table : !image)
        return false;
    *this = {};
    if (!current.isSparse())
        return true;
    image = &current;
    serial = current.serial;
    scanned = &table;
    slots.reset(new Slots(KIRIN_RGBA, mostTiles(image->textureLimit),
                          [this](int slot, std::shared_ptr<const uint8_t> tile) { store(slot + 1, tile.get()); }));
    // The player leaves out a last row that is not whole.
    positions.assign(image->height / tileSize * perRow, unknown);
    pixels.resize(heightFor(0) * pitch);

    const std::vector<int32_t> ids = tilesIn(table, positions.size());
    kirin_hint_tiles(image->stored->handle, ids.data(), ids.size());
    for (size_t i = 0; i < ids.size() && slots->epoch == 0; ++i) // until they are full
        position(ids[i] - KIRIN_FIRST_TILE);
    gained = false;
    return true;
}

void SparseTilemap::useShortTileset(const Bitmap &tileset, TemporaryPixels &temporary) {
    if (!SparseBitmap::of(tileset).isSparse())
        return;
    temporary.useSurface(SparseBitmap::of(tileset), Pixels(viewOf(pixels.data(), pitch / 4, pixels.size() / pitch), SDL_FreeSurface));
}

int SparseTilemap::position(int nth) {
    if (!image || !image->isSparse())
        return nth;
    if (static_cast<size_t>(nth) >= positions.size() || nth % perRow * tileSize >= image->width)
        return transparent;
    if (positions[nth] == unknown) {
        const uint32_t epoch = slots->epoch;
        const int slot = slots->find(*image, nth % perRow * tileSize, nth / perRow * tileSize);
        if (slots->epoch != epoch)
            std::fill(positions.begin(), positions.end(), unknown);
        positions[nth] = slot + 1; // a lost tile has none, and is transparent
    }
    return positions[nth];
}

void SparseTilemap::store(int position, const uint8_t *tile) {
    const int rowBytes = 4 * tileSize;
    pixels.resize(std::max<size_t>(pixels.size(), heightFor(position) * pitch));
    uint8_t *corner = &pixels[position / perRow * tileSize * pitch + position % perRow * rowBytes];
    for (int row = 0; row < tileSize; ++row)
        std::memcpy(corner + row * pitch, tile + row * rowBytes, rowBytes);
    gained = true;
}

// When the slots are full, the tiles on screen take them over in a round or two, and each
// hinted map can spoil one more. If they never settle they do not fit, and the player
// gets the whole image and reports its limit.
bool SparseTilemap::gainedTiles() {
    const int mostRebuilds = 20;
    rebuilds = gained ? rebuilds + 1 : 0;
    if (rebuilds == mostRebuilds)
        image->loadWhole("a Tilemap with too many tiles on screen");
    return std::exchange(gained, false);
}

} // namespace kirin
