#include "sparse_tilemap.h"

#include "gl_thread.h"

#include "bitmap.h"
#include "table.h"
#include "tileatlas.h"

#include <SDL.h>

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

// Memory that is new to the process costs more than the tiles that fill it. So the maps of a
// giant tileset hand on their atlas and their buffers, with room for nearly any map.
const int usualTiles = 1151;

bool isGiant(const ImageState &image) {
    return image.height > 2 * heightFor(usualTiles);
}

// Null while another Tilemap has it.
Pixels borrow(Pixels &spare) {
    if (!spare) {
        spare = newPixels(perRow * tileSize, heightFor(usualTiles));
        std::memset(spare->pixels, 0, spare->h * pitch);
    }
    return spare.use_count() == 1 ? spare : nullptr;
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
    const int most = mostTiles(image->textureLimit);
    slots.reset(new Slots(KIRIN_RGBA, most,
                          [this](int slot, std::shared_ptr<const uint8_t> tile) { store(slot + 1, tile.get()); }));
    static Pixels spareTileset, spareRoom;
    if (isGiant(*image)) {
        pixels = borrow(spareTileset);
        slots->room = borrow(spareRoom);
    }
    // The player leaves out a last row that is not whole.
    positions.assign(image->height / tileSize * perRow, unknown);

    const std::vector<int32_t> ids = tilesIn(table, positions.size());
    kirin_hint_tiles(image->stored->handle, ids.data(), ids.size());
    makeRoomFor(std::min<int>(ids.size(), most));
    for (size_t i = 0; i < ids.size() && slots->epoch == 0; ++i) // until they are full
        position(ids[i] - KIRIN_FIRST_TILE);
    slots->room = nullptr;
    gained = false;
    return true;
}

void SparseTilemap::useShortTileset(const Bitmap &tileset, TemporaryPixels &temporary) {
    if (!SparseBitmap::of(tileset).isSparse())
        return;
    // It has no rows before the first follow().
    temporary.useSurface(SparseBitmap::of(tileset), Pixels(viewOf(pixels ? pixels->pixels : nullptr, pitch / 4, height), SDL_FreeSurface));
}

void SparseTilemap::widenAtlas(const Bitmap &tileset, Vec2i &size) const {
    const SparseBitmap &current = SparseBitmap::of(tileset);
    if (!current.isSparse() || !isGiant(current) || height > heightFor(usualTiles))
        return;
    const Vec2i usual = TileAtlas::minSize(heightFor(usualTiles), current.textureLimit);
    if (usual.x > 0)
        size = usual;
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

void SparseTilemap::makeRoomFor(int position) {
    const int had = height;
    height = std::max(height, heightFor(position));
    if (pixels && pixels->h >= height)
        return;
    const Pixels shorter = std::exchange(pixels, newPixels(perRow * tileSize, height));
    std::memset(pixels->pixels, 0, height * pitch);
    if (shorter)
        std::memcpy(pixels->pixels, shorter->pixels, had * pitch);
}

void SparseTilemap::store(int position, const uint8_t *tile) {
    makeRoomFor(position);
    copyRows(pixelAt(*pixels, position % perRow * tileSize, position / perRow * tileSize), pitch, tile, tileSize, tileSize);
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
