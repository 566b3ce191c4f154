// Quads that go to the GPU in one upload, and are drawn a group at a time.
#pragma once

#include "quad.h"
#include "quadarray.h"

#include <numeric>

namespace kirin {

class QuadGroups {
public:
    // The player's indices have 16 bits.
    static const size_t mostQuads = 8192;

    // It lasts as long as the GL context.
    static QuadGroups &shared() {
        static QuadGroups &groups = *new QuadGroups;
        return groups;
    }

    // A width of `from` that is negative mirrors the quad.
    void add(int group, const IntRect &from, const IntRect &to) { quads.push_back({group, from, to}); }

    // Uploads what has been added since the last call.
    void upload(size_t groups) {
        ends.assign(groups + 1, 0);
        for (const Placed &quad : quads)
            ++ends[quad.group + 1];
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        array.resize(quads.size());
        for (const Placed &quad : quads)
            Quad::setTexPosRect(&array.vertices[4 * ends[quad.group]++], quad.from, quad.to);
        quads.clear();
        array.vboSize = -1; // a new buffer need not wait for the draws from the old one
        array.commit();
    }

    void draw(int group) { array.draw(start(group), ends[group] - start(group)); }

private:
    struct Placed {
        int group;
        IntRect from, to;
    };
    size_t start(int group) const { return group ? ends[group - 1] : 0; }

    std::vector<Placed> quads;
    std::vector<size_t> ends;
    SimpleQuadArray array;
};

} // namespace kirin
