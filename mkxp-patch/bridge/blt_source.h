// Lets the player's own stretchBlt draw from a sparse bitmap.
#pragma once

#include "sparse.h"

namespace kirin {

// While it lives, the source holds just the pixels that the blit reads, and
// sourceRect, a temporary or a copy in every caller, says where.
class BltSource {
public:
    BltSource(const Bitmap &dest, const IntRect &destRect, const Bitmap &source, const IntRect &sourceRect);
    ~BltSource();

private:
    bool lendTile(Sparse &sparse, int tile, IntRect &around);
    void lendCutout(Sparse &sparse, const IntRect &around);

    std::unique_ptr<TEXFBO> cutout;
    Loan loan;
    void (*nativeBlit)() = nullptr;
};

} // namespace kirin
