#include "ruby.h"

#include <signal.h>
#include <stdlib.h>

static stack_t stack = {.ss_size = 16384};

static void ignore(int number) {
    (void)number;
}

static void handle(int number) {
    const struct sigaction action = {.sa_handler = ignore};
    sigaction(number, &action, NULL);
}

const char *ruby_signal_name(int number) {
    return number == SIGINT ? "INT" : NULL;
}

void ruby_init(void) {
    stack.ss_sp = malloc(stack.ss_size);
    sigaltstack(&stack, NULL);
    handle(SIGUSR2);
}

void rb_eval_string(const char *trap) {
    (void)trap;
    handle(SIGWINCH);
}

void ruby_cleanup(int status) {
    (void)status;
    free(stack.ss_sp);
}
