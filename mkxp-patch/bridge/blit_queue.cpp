#include "blit_queue.h"

#include "draw_order.h"
#include "gl_thread.h"
#include "quad_groups.h"
#include "session.h"

#include "gl-meta.h"
#include "glstate.h"
#include "shader.h"
#include "sharedstate.h"

#include <tuple>

namespace kirin {
namespace {

// Blits that blend are made block by block, in scratch textures as large as a page.
const int blockSide = pageSide - tileSize;

// What a blit must share with the others of its group.
struct Way {
    unsigned page; // 0 for tiles in main memory
    int blend; // the opacity, or 0 for a copy
    Vec2i block;
    bool operator==(const Way &o) const { return page == o.page && blend == o.blend && block == o.block; }
};

struct Queued {
    int group;
    Vec2i from;
    IntRect to;
};

// What a group that blends covers, and whether its tiles lie there as they do in their page.
struct Extent {
    IntRect bounds;
    Vec2i shift; // from the bitmap to the page
    bool liesAsInPage = true;
};

// A copy that goes straight from main memory into the bitmap.
struct Upload {
    IntRect to;
    const uint8_t *corner;
};

TEXFBO destination;
DrawOrder<Way> order;
std::vector<Queued> queued;
std::vector<Upload> uploads;
std::vector<std::shared_ptr<StoredImage>> uploaded; // they own those pixels
bool passing = false;

// A renderer without a GPU takes five times as long to draw a tile as to be given it.
bool drawsInSoftware() {
    static const std::string name = reinterpret_cast<const char *>(gl.GetString(GL_RENDERER));
    static const bool found = name.find("pipe") != name.npos || name.find("SwiftShader") != name.npos;
    return found;
}

// Those that lie side by side go up together. None lies above another blit of the queue.
void makeUploads() {
    const auto inRows = [](const Upload &a, const Upload &b) { return std::tie(a.to.y, a.to.x) < std::tie(b.to.y, b.to.x); };
    if (!std::is_sorted(uploads.begin(), uploads.end(), inRows))
        std::sort(uploads.begin(), uploads.end(), inRows);
    const int widest = 8 * tileSize;
    static uint8_t strip[4 * widest * tileSize];
    TEX::bind(destination.tex);
    for (auto first = uploads.begin(), end = first; first != uploads.end(); first = end) {
        IntRect to(first->to.x, first->to.y, 0, first->to.h);
        for (; end != uploads.end() && end->to == IntRect(to.x + to.w, to.y, end->to.w, to.h) && to.w + end->to.w <= widest; ++end)
            to.w += end->to.w;
        for (auto part = first; part != end; ++part)
            copyRows(&strip[4 * (part->to.x - to.x)], 4 * to.w, part->corner, part->to.w, to.h);
        TEX::uploadSubImage(to.x, to.y, to.w, to.h, strip, GL_RGBA);
    }
}

TEXFBO &newScratch() {
    TEXFBO &scratch = *new TEXFBO; // it lasts as long as the GL context
    TEXFBO::init(scratch);
    TEXFBO::allocEmpty(scratch, pageSide, pageSide);
    TEXFBO::linkFBO(scratch);
    return scratch;
}

void draw(ShaderBase &shader, unsigned texture, const TEXFBO &into, int quads) {
    FBO::bind(into.fbo);
    glState.viewport.pushSet(IntRect(0, 0, into.width, into.height));
    shader.applyViewportProj();
    shader.setTranslation(Vec2i());
    shader.setTexSize(Vec2i(pageSide, pageSide));
    TEX::bind(TEX::ID(texture));
    QuadGroups::shared().draw(quads);
    glState.viewport.pop();
}

void copy(unsigned page, const TEXFBO &into, int quads) {
    SimpleShader &shader = shState->shaders().simple;
    shader.bind();
    draw(shader, page, into, quads);
}

// The player's shader reads what lies under a blit at a fixed distance from its source. So
// the tiles are first laid out as they will lie, unless they do already.
void blend(const Way &way, const Extent &extent, int quads) {
    static TEXFBO &under = newScratch();
    GLMeta::blitBegin(under);
    GLMeta::blitSource(destination);
    GLMeta::blitRectangle(extent.bounds, extent.bounds.pos() + extent.shift);
    GLMeta::blitEnd();

    unsigned source = way.page;
    if (!extent.liesAsInPage) {
        static TEXFBO &laidOut = newScratch();
        copy(way.page, laidOut, quads + 1);
        source = laidOut.tex.gl;
    }
    BltShader &shader = shState->shaders().blt;
    shader.bind();
    shader.setSource();
    shader.setDestination(under.tex);
    shader.setSubRect(FloatRect(0, 0, 1, 1));
    shader.setOpacity(way.blend / 255.0f);
    draw(shader, source, destination, quads);
}

// Each group has two sets of quads: those that end in the bitmap, and those that lay out its tiles.
std::vector<Extent> uploadQuads() {
    std::vector<Extent> extents(order.groups.size());
    for (const Queued &blit : queued) {
        Extent &extent = extents[blit.group];
        if (!order.groups[blit.group].blend)
            continue;
        if (extent.bounds.w == 0)
            extent.shift = blit.from - blit.to.pos();
        extent.liesAsInPage &= extent.shift == blit.from - blit.to.pos();
        SDL_UnionRect(&extent.bounds, &blit.to, &extent.bounds);
    }
    for (Extent &extent : extents)
        if (!extent.liesAsInPage)
            extent.shift = -extent.bounds.pos();

    QuadGroups &quads = QuadGroups::shared();
    for (const Queued &blit : queued) {
        const Extent &extent = extents[blit.group];
        const IntRect inPage(blit.from, blit.to.size()), laidOut(blit.to.pos() + extent.shift, blit.to.size());
        quads.add(2 * blit.group, extent.liesAsInPage ? inPage : laidOut, blit.to);
        if (!extent.liesAsInPage)
            quads.add(2 * blit.group + 1, inPage, laidOut);
    }
    quads.upload(2 * extents.size());
    return extents;
}

} // namespace

const void *BlitQueue::target = nullptr;
bool BlitQueue::targetKnows = false;

bool BlitQueue::add(const void *dest, const TEXFBO &texture, const IntRect &to, const SparseBitmap &source, Vec2i from, int blend) {
    if (session.hires || session.filtersBlits || passing || !threadCanDraw())
        return false;
    if (target != dest || 2 * (queued.size() + uploads.size()) == QuadGroups::mostQuads)
        finish();
    const bool isUpload = !blend && drawsInSoftware() && !(target && order.touches(to));
    PooledTile tile{};
    if (!isUpload && !findTile(source, from, tile))
        return false;
    if (!target) {
        target = dest;
        targetKnows = false;
        destination = texture;
        order.clear(to.x + (to.x ? 0 : to.w), to.y + (to.y ? 0 : to.h)); // a clipped tile ends on the grid
    }
    const Way way{tile.page, blend, blend ? Vec2i(to.x / blockSide, to.y / blockSide) : Vec2i()};
    const int group = order.add(way, to, blend != 0);
    if (!isUpload) {
        queued.push_back({group, from + tile.shift, to});
        return true;
    }
    if (uploaded.empty() || uploaded.back() != source.stored)
        uploaded.push_back(source.stored);
    uploads.push_back({to, source.stored->tileAt(from) + 4 * (from.y % tileSize * tileSize + from.x % tileSize)});
    return true;
}

void BlitQueue::Passing::pass(const void *dest, const IntRect &rect, const void *source) {
    if (source == target || (dest == target && order.touches(rect)))
        finish();
    underWay.set(passing, true);
}

// What a thread without a context draws is lost, so there the queue can go on waiting.
void BlitQueue::finishNow() {
    targetKnows = false;
    if (passing || !threadCanDraw())
        return;
    const DrawLock lock;
    if (!target) // another thread has finished it
        return;
    makeUploads();
    uploadHeldTiles();
    const std::vector<Extent> extents = queued.empty() ? std::vector<Extent>() : uploadQuads();
    glState.blend.pushSet(false);
    for (size_t i = 0; i < extents.size(); ++i) {
        if (order.groups[i].blend)
            blend(order.groups[i], extents[i], 2 * i);
        else if (order.groups[i].page)
            copy(order.groups[i].page, destination, 2 * i);
    }
    glState.blend.pop();
    clear();
}

void BlitQueue::finishBeforeItsTilesGo() {
    TemporaryValue<bool> now;
    now.set(passing, false);
    finish();
}

void BlitQueue::clear() {
    queued.clear();
    uploads.clear();
    uploaded.clear();
    target = nullptr;
}

} // namespace kirin
