#include "timing.h"

void time_side_by_side(const Timed *timed, size_t count, int batches) {
    double *best = calloc(count, sizeof *best);
    for (int batch = 0; batch < batches; batch++) {
        for (size_t i = 0; i < count; i++) {
            during(timed[i].name);
            const double start = now_ns();
            for (int turn = 0; turn < timed[i].turns; turn++)
                timed[i].work(batch * timed[i].turns + turn);
            const double each = (now_ns() - start) / timed[i].turns;
            if (batch == 0 || each < best[i])
                best[i] = each;
        }
    }
    for (size_t i = 0; i < count; i++)
        figure(timed[i].name, best[i]);
    free(best);
}
