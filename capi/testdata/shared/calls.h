/* A right call of every function that returns a status, for the hosts that try
 * them all. A call that succeeds checks its answer, and closes what it opened. */
#ifndef CALLS_H
#define CALLS_H

#include "pixels.h"

enum { GAME, TILES, ATLAS, JOB, HANDLE_KINDS };

typedef struct Handles {
    int32_t of[HANDLE_KINDS];
} Handles;

/* Opens one handle of each kind, optimizing the game. The job has finished. */
Handles open_handles(kirin_game game);

/* What a call is made with. It is too large for a stack. */
typedef struct Caller {
    Handles handles;
    int spoil;    /* which of the call's required pointers to pass as NULL, from 1 */
    int pointers; /* how many of those the call had */
    unsigned turn; /* varies the tiles asked for */
    char text[4096];
    Map map;
    Placed placed;
} Caller;

typedef struct Call {
    const char *name;
    kirin_status (*make)(Caller *);
    unsigned takes; /* a bit for each kind of handle */
    bool undoes;    /* it closes its handle, or cleans */
} Call;

/* In an order in which all succeed. */
extern const Call calls[];
extern const size_t call_count;

kirin_status make_call(const Call *call, Caller *caller);

/* Opens the game, and makes every call, each of which must succeed. */
void make_every_call(void);

#endif
