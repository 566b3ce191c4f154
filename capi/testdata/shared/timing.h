/* Timing for the benchmarks. */
#ifndef TIMING_H
#define TIMING_H

#include "game.h"

typedef struct Timed {
    const char *name;
    void (*work)(int turn);
    int turns; /* in one batch */
} Timed;

/* Runs a batch of each in turn, many times over, and prints for each the
 * nanoseconds a turn of its best batch: the one that was disturbed least. */
void time_side_by_side(const Timed *timed, size_t count, int batches);

#endif
