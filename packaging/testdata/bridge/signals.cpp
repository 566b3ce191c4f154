// Runs Ruby under the bridge's guard, and prints each way in which a signal is unsafe.
// Nothing here adds SA_ONSTACK afterwards, so a handler that has it never lacked it.
#include "ruby_signals.h"

#include <ruby.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <thread>
#include <vector>

static void check(const char *when, int number) {
    struct sigaction action;
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_DFL || !(action.sa_flags & SA_ONSTACK))
        printf("no SA_ONSTACK %s\n", when);
}

static void runRuby() {
    ruby_init();
    check("after ruby_init", SIGUSR2);
    rb_eval_string("trap('WINCH') {}");
    check("after trap", SIGWINCH);
    ruby_cleanup(0);

    // Ruby has freed the signal stack that it allocated, and these may lie in its place.
    const std::vector<std::vector<char>> blocks(20000, std::vector<char>(1000, 1));
    stack_t stack;
    sigaltstack(nullptr, &stack);
    const char *const bottom = static_cast<char *>(stack.ss_sp);
    if (std::any_of(blocks.begin(), blocks.end(), [&](const std::vector<char> &block) {
            return block.data() >= bottom && block.data() < bottom + stack.ss_size;
        }))
        puts("the signal stack is in use as other memory");
}

int main(int argc, char **) {
    if (argc == 1)
        kirin::guardRubysSignals();
    std::thread(runRuby).join();
}
