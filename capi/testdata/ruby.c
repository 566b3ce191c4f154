/* ruby SCRIPT: embeds Ruby as the player does, on a thread of its own and after
 * the game is open, while another thread keeps the library busy. */
#include "pixels.h"

#include <ruby.h>
#include <ruby/thread.h>
#include <signal.h>

static kirin_game game;
static int rounds, stop;

static void *work_in_background(void *unused) {
    while (!LOAD(stop)) {
        OK(optimize(game, KIRIN_RGBA, 0));
        OK(check_whole(open_tileset(game)));
        OK(kirin_clean(game));
        OK(try_resolve(game, PICTURE, KIRIN_REREAD));
        INCREMENT(rounds);
    }
    return unused;
}

static VALUE found(VALUE self, VALUE name) {
    (void)self;
    return try_resolve(game, StringValueCStr(name), KIRIN_FRESH) == KIRIN_OK ? Qtrue : Qfalse;
}

static void *refresh_game(void *unused) {
    OK(kirin_refresh(game));
    return unused;
}

static VALUE refresh(VALUE self) {
    rb_thread_call_without_gvl(refresh_game, NULL, NULL, NULL);
    return self;
}

static VALUE forked(VALUE self) {
    (void)self;
    return kirin_refresh(game) == KIRIN_FORKED ? Qtrue : Qfalse;
}

static VALUE rounds_done(VALUE self) {
    (void)self;
    return INT2NUM(LOAD(rounds));
}

static VALUE adopt(VALUE self) {
    kirin_adopt_signal_handlers();
    return self;
}

static void *run_ruby(void *script) {
    RUBY_INIT_STACK;
    ruby_init();
    kirin_adopt_signal_handlers();
    const VALUE module = rb_define_module("Kirin");
    rb_define_module_function(module, "found?", found, 1);
    rb_define_module_function(module, "refresh", refresh, 0);
    rb_define_module_function(module, "forked?", forked, 0);
    rb_define_module_function(module, "rounds", rounds_done, 0);
    rb_define_module_function(module, "adopt_signal_handlers", adopt, 0);

    const pthread_t worker = start_thread(work_in_background, NULL);
    char *arguments[] = {"ruby", "--disable-gems", script};
    EQUAL(ruby_run_node(ruby_options(COUNT(arguments), arguments)), 0);
    STORE(stop, 1);
    join_thread(worker);
    return NULL;
}

int main(int argc, char **argv) {
    EQUAL(argc, 2);
    game = open_game();
    OK(kirin_refresh(game));
    const pthread_t ruby = start_thread(run_ruby, argv[1]);

    /* The kernel would hand most signals to this thread, where they do no harm. */
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    EQUAL(pthread_sigmask(SIG_BLOCK, &child, NULL), 0);
    join_thread(ruby);
    OK(kirin_close(game));
    return 0;
}
