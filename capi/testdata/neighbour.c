/* A library that takes room for thread-local data as a GL driver does: see late.c. */
static __thread char state[1024] __attribute__((tls_model("initial-exec")));

char *neighbour_state(void) {
    return state;
}
