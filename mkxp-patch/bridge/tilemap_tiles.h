// Lets the native Tilemap show a sparse bitmap. It is told of a short tileset that
// holds just the tiles in use, and lays out and draws its atlas as ever.
#pragma once

#include <cstddef>
#include <vector>

class Bitmap;
class Table;
struct TEXFBO;

namespace kirin {

class Sparse;

class TilemapTiles {
public:
    // Whether preparing must be left to a thread that can draw.
    bool mustWait(const Bitmap &tileset) const;

    // Takes stock of a new tileset or table. After true, the atlas must be rebuilt.
    bool follow(const Bitmap &tileset, const Table &table);

    // The height of the tileset that the atlas is to hold.
    int height(const Bitmap &tileset) const;

    // Draws the tiles into the atlas. False for an ordinary tileset.
    bool fill(const Bitmap &tileset, TEXFBO &atlas);

    // Where the nth tile of the image lies in the short tileset. One that it
    // lacks, which a script has put in the table, is added.
    int position(int nth);

    // Whether tiles were added, so that the atlas and its quads must be rebuilt.
    bool outgrown(const Bitmap &tileset);

private:
    int beyondImage() const;
    void restart();
    void drawTiles(const Sparse &sparse, const TEXFBO &atlas, int first, int end) const;

    unsigned serial = 0; // of the sparse tileset, or 0
    const Table *scanned = nullptr;

    std::vector<int> tiles;     // ids, by position
    std::vector<int> positions; // by place in the image; the last is for all beyond it
    std::size_t capacity = 0;   // of the largest atlas that the texture limit allows
    bool added = false, overflowed = false, restarted = false;
};

} // namespace kirin
