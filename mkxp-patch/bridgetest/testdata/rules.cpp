// Tables for the headers of the bridge that are pure. It prints each row that does not hold.
#include "cover.h"
#include "draw_order.h"
#include "pieces.h"

#include <climits>
#include <cstdio>
#include <initializer_list>
#include <random>
#include <vector>

using namespace kirin;

struct Box {
    int x, y, w, h;
    bool operator==(const Box &o) const { return x == o.x && y == o.y && w == o.w && h == o.h; }
};

static int failures = 0;
#define ROW(...) ((__VA_ARGS__) || (std::printf("line %d: %s\n", __LINE__, #__VA_ARGS__), ++failures))

static const ImageState
    fits = {Form::tiles, 256, 4010, 4096, false, true},
    tall = {Form::tiles, 256, 20000, 4096, false, false},
    asked = {Form::tiles, 256, 20000, 4096, false, true},
    hires = {Form::tiles, 256, 20000, 4096, true, true},
    tooLong = {Form::tiles, 256, 20000, 2048, false, true},
    mega = {Form::megaSurface, 256, 20000, 4096, false, false},
    inColumns = {Form::columns, 256, 20000, 4096, false, true},
    sheet = {Form::tiles, 960, 960, 4096, false, false},
    strip = {Form::tiles, 9600, 96, 4096, false, false},
    scrolled = {Form::tiles, 9600, 96, 4096, false, false, 9600, 1400000},
    foldedNarrower = {Form::tiles, 258, 20000, 4096, false, true, 256},
    odd = {Form::tiles, 258, 100, 4096, false, false};

static const Box tile = {32, 64, 32, 32}, acrossColumns = {0, 4090, 32, 32}, all = {0, 0, 256, 20000};

static void geometry() {
    ROW(fits.holdsInOneTile(tile));
    ROW(fits.holdsInOneTile(Box{63, 95, 1, 1}));
    ROW(fits.holdsInOneTile(Box{0, 4000, 32, 10}));
    ROW(!fits.holdsInOneTile(Box{0, 4000, 32, 11}));
    ROW(!fits.holdsInOneTile(Box{33, 64, 32, 32}));
    ROW(!fits.holdsInOneTile(Box{-1, 0, 1, 1}));
    ROW(!fits.holdsInOneTile(Box{256, 0, 1, 1}));
    ROW(!fits.holdsInOneTile(Box{64, 64, -32, 32}));
    ROW(!fits.holdsInOneTile(Box{0, 0, 0, 0}));
    ROW(!mega.holdsInOneTile(tile));

    ROW(fits.tileAround(Box{63, 95, 1, 1}) == tile);
    ROW(odd.tileAround(Box{257, 99, 1, 1}) == Box{256, 96, 2, 4});

    struct Point {
        float x, y;
    };
    Box found;
    ROW(wholeRect(Point{64, 64}, Point{32, 96}, found) && upright(found) == tile);
    ROW(!wholeRect(Point{0, 0.5}, Point{1, 1}, found) && !wholeRect(Point{0, 0}, Point{1e9, NAN}, found));
    ROW(clippedTo(Box{-5, 90, 32, 32}, 100, 100) == Box{0, 90, 27, 10});
    ROW(clippedTo(Box{INT_MAX, 0, 32, 32}, 100, 100).w < 0);
    ROW(tilesUnder(Box{31, 32, 2, 32}) == Box{0, 1, 2, 1});
    ROW(fits.surroundings(Box{-9, 5, 20, 20}, 0) == Box{0, 5, 11, 20});
    ROW(fits.surroundings(tile) == Box{29, 61, 38, 38});
    ROW(fits.surroundings(Box{64, 96, -32, -32}) == Box{29, 61, 38, 38});
    ROW(fits.surroundings(Box{-9, 4000, 999, 99}) == Box{0, 3997, 256, 13});
    ROW(fits.surroundings(Box{INT_MAX, INT_MIN, INT_MAX, INT_MIN}) == Box{255, 0, 1, 1});
}

static void columns() {
    const Columns five = asked.columns();
    ROW(five.count == 5 && five.height == 4096 && five.fitInTexture);
    ROW(Columns(256, 8192, 4096).count == 2);
    ROW(Columns(256, 8210, 3000).height == 2048);
    ROW(five.toCopy(Box{32, 8200, 32, 32}) == Box{544, 8, 32, 32});
    ROW(five.toImage(Box{544, 8, 32, 32}) == Box{32, 8200, 32, 32});
    ROW(five.toImage(Box{32, 8200, 32, 32}) == Box{32, 8200, 32, 32});
    ROW(five.first(acrossColumns) == 0 && five.last(acrossColumns) == 1);
    ROW(five.holdInOne(Box{0, 4064, 32, 32}));
    ROW(five.holdInOne(Box{0, 4096, 32, -32}));
    ROW(!five.holdInOne(Box{0, 20480, 32, 32}));

    ROW(asked.canHaveColumns());
    for (const ImageState &image : {fits, tall, hires, tooLong, strip, foldedNarrower})
        ROW(!image.canHaveColumns());
}

static Blit<Box> blit(Box from, Box to) {
    return {from, to, 300, 300, false, false, false};
}

static void blits() {
    const Blit<Box> copy = blit(tile, {-5, 0, 32, 32}), doubled = blit(tile, {0, 0, 64, 64}), shrunk = blit(tile, {0, 0, 4, 4});
    Blit<Box> filtered = doubled, intoMega = copy, intoItself = blit(acrossColumns, tile);
    filtered.filtered = intoMega.destIsMega = intoItself.intoItself = true;

    ROW(copy.readsOneTile(fits) && doubled.readsOneTile(fits));
    ROW(!shrunk.readsOneTile(fits) && !filtered.readsOneTile(fits));
    ROW(!blit(tile, {32, 0, -32, 32}).resamples());
    ROW(blit(tile, {250, 0, 64, 64}).resamples());
    ROW(blit({0, 0, 0, 0}, tile).resamples());

    ROW(copy.takes(fits) == Take::part);
    ROW(doubled.takes(fits) == Take::part);
    ROW(shrunk.takes(fits) == Take::whole);
    ROW(filtered.takes(fits) == Take::whole);
    ROW(intoMega.takes(fits) == Take::surface);
    ROW(blit({0, 0, 192, 192}, {0, 0, 192, 192}).takes(sheet) == Take::part);
    ROW(blit({0, 0, 960, 500}, {0, 0, 960, 500}).takes(sheet) == Take::whole);
    ROW(copy.takes(strip) == Take::surface);
    ROW(copy.takes(tall) == Take::surface);
    ROW(shrunk.takes(mega) == Take::surface);
    ROW(copy.takes(asked) == Take::part);
    ROW(shrunk.takes(asked) == Take::columns);
    ROW(shrunk.takes(hires) == Take::part);
    ROW(shrunk.takes(tooLong) == Take::part);
    ROW(blit(acrossColumns, {0, 0, 4, 4}).takes(asked) == Take::part);
    ROW(blit(all, all).takes(asked) == Take::surface);
    ROW(copy.takes(inColumns) == Take::columns);
    ROW(blit(acrossColumns, tile).takes(inColumns) == Take::part);
    ROW(intoItself.takes(inColumns) == Take::columns);
}

static void sprites() {
    ROW(!zoomResamples(1, true) && !zoomResamples(2, false) && !zoomResamples(16, false));
    ROW(zoomResamples(2, true) && zoomResamples(1.5, false) && zoomResamples(17, false));

    const bool bush = true, resampled = true;
    ROW(spriteTakes(fits, tile, !bush, !resampled) == Take::part);
    ROW(spriteTakes(fits, all, !bush, !resampled) == Take::whole);
    ROW(spriteTakes(sheet, Box{192, 0, 192, 192}, !bush, !resampled) == Take::part);
    ROW(spriteTakes(strip, Box{0, 0, 4000, 96}, !bush, !resampled) == Take::part);
    ROW(spriteTakes(strip, Box{0, 0, 5000, 96}, !bush, !resampled) == Take::whole);
    ROW(spriteTakes(scrolled, Box{0, 0, 96, 96}, !bush, !resampled) == Take::whole);
    ROW(spriteTakes(scrolled, tile, !bush, !resampled) == Take::part);
    ROW(spriteTakes(fits, tile, bush, !resampled) == Take::whole);
    ROW(spriteTakes(fits, tile, !bush, resampled) == Take::whole);
    ROW(spriteTakes(tall, all, !bush, !resampled) == Take::whole);
    ROW(spriteTakes(asked, tile, !bush, !resampled) == Take::part);
    ROW(spriteTakes(asked, tile, bush, !resampled) == Take::columns);
    ROW(spriteTakes(asked, tile, !bush, resampled) == Take::columns);
    ROW(spriteTakes(asked, acrossColumns, !bush, resampled) == Take::part);
    ROW(spriteTakes(asked, acrossColumns, bush, !resampled) == Take::whole);
    ROW(spriteTakes(tooLong, tile, !bush, resampled) == Take::part);
    ROW(spriteTakes(inColumns, tile, !bush, !resampled) == Take::columns);
    ROW(spriteTakes(inColumns, acrossColumns, !bush, !resampled) == Take::part);
}

static std::vector<Box> piecesAndPlaces(const ImageState &image, Box shown, bool wraps) {
    std::vector<Box> found;
    forEachPiece(image, shown, wraps, [&](const Box &piece, const Box &place) { found.insert(found.end(), {piece, place}); });
    return found;
}

static void pieces() {
    using Boxes = std::vector<Box>;
    const Box first = {0, 0, 1024, 96}, second = {1024, 0, 1024, 96}, last = {9216, 0, 384, 96};
    ROW(piecesAndPlaces(strip, {1000, -5, 100, 500}, false) == Boxes{first, first, second, second});
    ROW(piecesAndPlaces(strip, {-10, 96, 20, 96}, true) == Boxes{last, {-384, 96, 384, 96}, first, {0, 96, 1024, 96}});
    ROW(piecesAndPlaces(strip, {-farAway, -farAway, 2 * farAway, 2 * farAway}, true).size() == 2 * 4096);

    struct Vertex {
        struct {
            float x, y;
        } pos, texPos;
    };
    std::vector<Vertex> mirrored = {{{0, 0}, {100, 0}}, {{200, 0}, {0, 0}}, {{200, 50}, {0, 50}}, {{0, 50}, {100, 50}}};
    ROW(shownBy<Box>(mirrored) == Box{0, 0, 100, 50});
    clipQuads(mirrored.data(), 4, Box{10, 20, 30, 99});
    ROW(shownBy<Box>(mirrored) == Box{10, 20, 30, 30});
    ROW(mirrored[0].pos.x == 120 && mirrored[0].pos.y == 20 && mirrored[2].pos.x == 180 && mirrored[2].pos.y == 50);
    const Vertex plain[] = {{{0, 0}, {7, 0}}, {{9000, 0}, {9007, 0}}, {{9000, 96}, {9007, 96}}, {{0, 96}, {7, 96}}};
    const auto seen = [](const Vertex *quad, float x, float y, float zoom) {
        const float matrix[16] = {zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 1, 0, x, y, 0, 1};
        return inView(Box{7, 0, 9000, 96}, quad, matrix, Box{0, 0, 640, 480});
    };
    ROW(seen(plain, 0, 0, 1) == Box{7, 0, 640, 96} && seen(plain, 600, 400, 1) == Box{7, 0, 40, 80});
    ROW(seen(plain, -1000.5, -90, 1) == Box{1007, 90, 641, 6} && seen(plain, -1e9, 1e9, 1) == Box{9006, 0, 1, 1});
    ROW(seen(plain, 0, 0, 2) == Box{7, 0, 9000, 96} && seen(mirrored.data(), 0, 0, 1) == Box{7, 0, 9000, 96});
    ROW(tall.isCheaperInPieces(all) && !tall.isCheaperInPieces(tile) && !tall.isCheaperInPieces(Box{0, 1, 256, 20000}));
    ROW(!asked.isCheaperInPieces(all) && !mega.isCheaperInPieces(all) && !scrolled.isCheaperInPieces(Box{0, 0, 9600, 96}));

    mirrored[0].texPos = {INFINITY, NAN};
    ROW(shownBy<Box>(mirrored).w == farAway - 10);
}

static bool overlap(const Box &a, const Box &b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static void order() {
    DrawOrder<int> sorted;
    sorted.clear(-7, 5);
    for (int n = 0; n < 3 * 400; ++n) // three layers of tiles from four textures
        sorted.add(n * 7 / 3 % 4, Box{n % 20 * 32 - 7, n / 20 % 20 * 32 + 5, 32, 32}, false);
    ROW(sorted.groups.size() <= 3 * 4);
    ROW(sorted.touches(Box{640, 5, -8, 1}) && !sorted.touches(Box{633, 5, 32, 32}));
    ROW(sorted.touches(Box{INT_MIN, INT_MIN, INT_MAX, INT_MAX}));

    // Two draws that overlap keep their order.
    std::mt19937 random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (const bool readsUnder : {false, true}) {
        std::vector<std::pair<Box, int>> draws;
        sorted.clear(0, 0);
        for (int n = 0; n < 2000; ++n) {
            const Box box = {below(3000) - 200, below(600) - 200, 1 + below(n % 99 ? 60 : 3000), 1 + below(60)};
            const int key = below(5), group = sorted.add(key, box, readsUnder);
            ROW(sorted.groups[group] == key);
            for (const auto &earlier : draws)
                ROW(!overlap(box, earlier.first) || earlier.second + readsUnder <= group);
            draws.push_back({box, group});
        }
    }
}

static void cover() {
    Cover covered(-7, 5);
    covered.add(Box{25, 37, 64, 32});
    covered.add(Box{89, 38, 32, 32}); // off the grid
    covered.add(Box{1 << 21, -(1 << 21), 32, 32});
    ROW(covered.hides(Box{25, 37, 32, 32}) && covered.hides(Box{40, 50, 49, 19}));
    ROW(!covered.hides(Box{24, 37, 32, 32}) && !covered.hides(Box{25, 37, 65, 32}) && !covered.hides(Box{25, 37, 32, 33}));
    ROW(!covered.hides(Box{89, 38, 32, 32}) && !covered.hides(Box{25 + 64 * 32, 37, 32, 32}));
    ROW(!covered.hides(Box{1 << 21, -(1 << 21), 32, 32}));
}

int main() {
    geometry();
    columns();
    blits();
    sprites();
    pieces();
    order();
    cover();
    return failures != 0;
}
