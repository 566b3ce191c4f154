// Lets the native Tilemap show a sparse bitmap. It is given a short tileset that holds
// just the tiles in use, and builds its atlas from that as from any mega surface.
#pragma once

#include "tile_pool.h"

#include <vector>

class Table;

namespace kirin {

class SparseTilemap {
public:
    // Whether preparing must be left to a thread that can draw.
    bool mustWait(const Bitmap &tileset) const;

    // Takes stock of a new tileset or table. After true, the atlas must be rebuilt.
    bool follow(const Bitmap &tileset, const Table &table);

    // Shows the player the short tileset in place of a sparse one.
    void useShortTileset(const Bitmap &tileset, TemporaryPixels &temporary);

    // Gives the atlas the size that the last one had, so that the player uses that again.
    void widenAtlas(const Bitmap &tileset, Vec2i &size) const;

    // Where the nth tile of the image lies in the short tileset. One that it
    // lacks, which a script has put in the table, is loaded.
    int position(int nth);

    // Whether tiles were loaded, so that the atlas and its quads must be rebuilt.
    bool gainedTiles();

private:
    void makeRoomFor(int position);
    void store(int position, const uint8_t *tile);

    SparseBitmap *image = nullptr; // the tileset, if it was sparse at the last follow()
    unsigned serial = 0;
    const Table *scanned = nullptr;

    std::unique_ptr<Slots> slots;
    std::vector<int> positions; // what `slots` has answered in this epoch, by place in the image
    Pixels pixels;              // of the short tileset: a transparent tile, and then the slots
    int height = 0;             // of as much of it as the player is shown
    bool gained = false;
    int rebuilds = 0; // in a row
};

} // namespace kirin
