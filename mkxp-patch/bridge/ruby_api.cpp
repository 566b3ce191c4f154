// System::Kirin.
//
// Ruby raises with longjmp, so nothing here may hold a C++ object with a
// destructor across a call that can raise.
#include "ruby_signals.h"
#include "ruby_text.h"

#include <ruby/thread.h>

#include <cstdlib>
#include <cstring>

namespace kirin {
namespace {

kirin_job job = 0;

void fail(const char *message) {
    rb_exc_raise(rb_exc_new_str(rb_path2class("System::Kirin::Error"), rb_utf8_str_new_cstr(message)));
}

void check(kirin_status status) {
    if (status == KIRIN_OK)
        return;
    char message[KIRIN_MAX_MESSAGE];
    kirin_last_error(message, sizeof message);
    fail(session.game ? message : "Kirin is turned off");
}

template <class Get> VALUE fetchUtf8(Get get) {
    const VALUE text = fetchString(rb_utf8_encoding(), get);
    check(NIL_P(text) ? KIRIN_FAILED : KIRIN_OK);
    return text;
}

// Lets other Ruby threads run during a call that reads the disk.
template <class Call> void withoutRuby(Call call) {
    kirin_status status = KIRIN_OK;
    auto run = [&] { status = call(); };
    rb_thread_call_without_gvl([](void *f) -> void * { return (*static_cast<decltype(run) *>(f))(), nullptr; }, &run,
                               nullptr, nullptr);
    check(status);
}

VALUE symbol(const char *name) {
    return ID2SYM(rb_intern(name));
}

VALUE enabled(VALUE) {
    return session.game ? Qtrue : Qfalse;
}

VALUE counters(VALUE) {
    kirin_counters all = {};
    kirin_image_counters images = {};
    if (session.game) {
        check(kirin_get_counters(session.game, &all));
        check(kirin_get_image_counters(session.game, &images));
    }
    const VALUE hash = rb_hash_new();
#define KIRIN_COUNTER(name) rb_hash_aset(hash, symbol(#name), LL2NUM(all.name))
    KIRIN_COUNTER(index_restored);
    KIRIN_COUNTER(index_entries);
    KIRIN_COUNTER(index_bytes);
    KIRIN_COUNTER(folders_read);
    KIRIN_COUNTER(tilesets_opened);
    KIRIN_COUNTER(variants_loaded);
    KIRIN_COUNTER(tiles_paged_in);
    KIRIN_COUNTER(tiles_evicted);
    KIRIN_COUNTER(bytes_resident);
    KIRIN_COUNTER(fallbacks);
#undef KIRIN_COUNTER
    rb_hash_aset(hash, symbol("images_from_cache"), LL2NUM(images.images_from_cache));
    rb_hash_aset(hash, symbol("images_decoded"), LL2NUM(images.images_decoded));
    rb_hash_aset(hash, symbol("cutouts"), LL2NUM(session.cutouts));
    rb_hash_aset(hash, symbol("whole_loads"), LL2NUM(session.wholeLoads));
    rb_hash_aset(hash, symbol("tile_load_us"), LL2NUM(session.tileLoadTime.count() / 1000));
    return hash;
}

VALUE fallbacks(VALUE) {
    const VALUE hash = rb_hash_new();
    if (!session.game)
        return hash;
    VALUE text = fetchUtf8([](char *buffer, size_t capacity, size_t *length) {
        return kirin_get_fallbacks(session.game, buffer, capacity, length);
    });
    for (char *line = StringValueCStr(text), *cause; *line; ++line) {
        const long long count = strtoll(line, &cause, 10);
        line = strchr(++cause, '\n');
        rb_hash_aset(hash, rb_utf8_str_new(cause, line - cause), LL2NUM(count));
    }
    RB_GC_GUARD(text);
    return hash;
}

VALUE state(VALUE) {
    kirin_state result = KIRIN_ABSENT;
    withoutRuby([&] { return kirin_optimize_state(session.game, &result); });
    return symbol(result == KIRIN_UP_TO_DATE ? "up_to_date" : result == KIRIN_STALE ? "stale" : "absent");
}

VALUE clean(VALUE) {
    withoutRuby([] { return kirin_clean(session.game); });
    return Qnil;
}

// A job that is running, such as the one from mkxp.json, gives way to the new one.
kirin_status startJob(const char *encoding, uint32_t flags) {
    kirin_job_close(job);
    return kirin_optimize_start(session.game, strcmp(encoding, "astc") == 0 ? KIRIN_ASTC : KIRIN_RGBA,
                                flags | (*encoding ? 0 : KIRIN_KEEP_FORMAT), &job);
}

VALUE optimize(int argc, VALUE *argv, VALUE) {
    VALUE encoding, force;
    rb_scan_args(argc, argv, "02", &encoding, &force);
    if (!NIL_P(encoding) && encoding != symbol("exact") && encoding != symbol("astc"))
        rb_raise(rb_eArgError, "the encoding must be :exact or :astc");
    check(startJob(NIL_P(encoding) ? "" : rb_id2name(SYM2ID(encoding)), RTEST(force) ? KIRIN_FORCE : 0));
    return Qnil;
}

VALUE running(VALUE) {
    return kirin_job_wait(job, 0, nullptr) == KIRIN_RUNNING ? Qtrue : Qfalse;
}

VALUE progress(VALUE) {
    kirin_progress now = {};
    kirin_job_wait(job, 0, &now);
    return rb_float_new(now.total ? static_cast<double>(now.done) / now.total : 0);
}

VALUE cancel(VALUE) {
    kirin_job_cancel(job);
    return Qnil;
}

VALUE report(VALUE self) {
    if (!job || RTEST(running(self)))
        return Qnil;
    return fetchUtf8(
        [](char *buffer, size_t capacity, size_t *length) { return kirin_job_report(job, buffer, capacity, length); });
}

} // namespace

int scriptsColumnWidth() {
    VALUE found = rb_cObject;
    for (const ID name : {rb_intern("TileWrap"), rb_intern("TILESET_WIDTH")}) {
        const bool holdsNames = RB_TYPE_P(found, T_MODULE) || RB_TYPE_P(found, T_CLASS);
        found = holdsNames && rb_const_defined_at(found, name) ? rb_const_get_at(found, name) : Qnil;
    }
    return FIXNUM_P(found) && FIX2LONG(found) > 0 && FIX2LONG(found) <= 4096 ? FIX2LONG(found) : 0;
}

void initRuby() {
    kirin_adopt_signal_handlers();
    if (session.game)
        adoptRubysSignals();

    const VALUE module = rb_define_module_under(rb_define_module("System"), "Kirin");
    rb_define_class_under(module, "Error", rb_eStandardError);
    rb_define_module_function(module, "enabled?", KIRIN_METHOD(enabled), 0);
    rb_define_module_function(module, "counters", KIRIN_METHOD(counters), 0);
    rb_define_module_function(module, "fallbacks", KIRIN_METHOD(fallbacks), 0);
    rb_define_module_function(module, "state", KIRIN_METHOD(state), 0);
    rb_define_module_function(module, "clean", KIRIN_METHOD(clean), 0);
    rb_define_module_function(module, "optimize", KIRIN_METHOD(optimize), -1);
    rb_define_module_function(module, "optimizing?", KIRIN_METHOD(running), 0);
    rb_define_module_function(module, "progress", KIRIN_METHOD(progress), 0);
    rb_define_module_function(module, "cancel", KIRIN_METHOD(cancel), 0);
    rb_define_module_function(module, "report", KIRIN_METHOD(report), 0);

    if (session.game && session.optimize && startJob(session.optimizeEncoding.c_str(), 0) != KIRIN_OK)
        log(lastError());
}

} // namespace kirin
