// Ruby's own file calls, ignoring case inside the game's folder.
//
// Each method in the table is replaced, and kept under a private alias. A probe is
// answered from the index. Any other call goes on to the original, with its very
// arguments unless a path is spelled otherwise on disk.
#include "ruby_files.h"

#include "files.h"
#include "mounts.h"

#include <algorithm>
#include <chrono>
#include <climits>
#include <cstring>
#include <utility>

namespace kirin {

// Windows ignores case by itself, and the index could answer there only by asking it.
#if defined(_WIN32)
void wrapRubyFiles() {}
#elif !defined(KIRIN_WRAPS_RUBY_FILES)
void wrapRubyFiles() {
    if (indexed())
        log("letter case counts in Ruby's own file calls, since this Ruby is older than 2.7");
}
#else

namespace {

// Scripts ask whether a file exists and then open it. When the probe has just found
// it as spelled, the very next call need not ask again. Ruby's lock guards this.
class LastProbe {
public:
    void found(VALUE text) {
        const long kept = RSTRING_LEN(text) <= static_cast<long>(sizeof path) ? RSTRING_LEN(text) : 0;
        memcpy(path, RSTRING_PTR(text), kept);
        length = kept;
        time = Clock::now();
    }

    void forget() { length = 0; }

    bool justFound(VALUE text) const {
        return length && RSTRING_LEN(text) == length &&
               memcmp(path, RSTRING_PTR(text), length) == 0 && Clock::now() - time < std::chrono::microseconds(100);
    }

private:
    using Clock = std::chrono::steady_clock;
    char path[256];
    long length = 0;
    Clock::time_point time;
} lastProbe;

// One call of a replaced method.
struct Call {
    ID original;
    VALUE self;
    int argc;
    const VALUE *argv;
    int keywords;         // 1 if the last argument holds them
    int first, count;     // which arguments are paths
    VALUE changed = Qnil; // a copy of the arguments, once they are to differ
    VALUE given = Qnil;   // by argument: the text of each path that was respelled

    int positional() const { return argc - keywords; }

    VALUE options() const { return keywords ? argv[argc - 1] : Qnil; }

    VALUE argument(int i) const { return NIL_P(changed) ? argv[i] : rb_ary_entry(changed, i); }

    void replace(int i, VALUE argument) {
        if (NIL_P(changed))
            changed = rb_ary_new_from_values(argc, argv);
        rb_ary_store(changed, i, argument);
    }

    // An object is asked for its path once, here, and the original gets the answer.
    VALUE text(int i) {
        if (i >= positional())
            return Qnil;
        const VALUE string = pathString(argv[i]);
        if (string != argv[i])
            replace(i, string);
        return pathText(string);
    }

    // Does nothing if `real` is nil.
    void replacePath(int i, VALUE asGiven, VALUE real) {
        if (NIL_P(real))
            return;
        if (NIL_P(given))
            given = rb_ary_new();
        rb_ary_store(given, i, asGiven);
        replace(i, real);
    }

    // Returns the argument's text as really spelled, or nil if it is no path.
    VALUE respellPath(int i, VALUE base = Qnil) {
        const VALUE asGiven = text(i);
        if (NIL_P(asGiven) || (NIL_P(base) && lastProbe.justFound(asGiven)))
            return asGiven;
        const VALUE real = Spelling(asGiven, base).respelled();
        replacePath(i, asGiven, real);
        return NIL_P(real) ? asGiven : real;
    }

    // For Ruby's functions that hand one VALUE to a callback.
    VALUE handle() { return reinterpret_cast<VALUE>(this); }
    static Call &from(VALUE handle) { return *reinterpret_cast<Call *>(handle); }
};

VALUE callOriginal(VALUE handle) {
    Call &call = Call::from(handle);
    lastProbe.forget();
    const int argc = NIL_P(call.changed) ? call.argc : RARRAY_LENINT(call.changed);
    const VALUE *argv = NIL_P(call.changed) ? call.argv : RARRAY_CONST_PTR(call.changed);
    // With no function of its own, rb_block_call passes on the caller's block.
    const VALUE result = rb_block_given_p()
                             ? rb_block_call_kw(call.self, call.original, argc, argv, nullptr, Qnil, call.keywords)
                             : rb_funcallv_kw(call.self, call.original, argc, argv, call.keywords);
    RB_GC_GUARD(call.changed);
    return result;
}

VALUE raiseAsGiven(VALUE handle, VALUE error) {
    const Call &call = Call::from(handle);
    for (long i = 0; i < RARRAY_LEN(call.given); ++i)
        if (!NIL_P(rb_ary_entry(call.given, i)))
            restoreMessage(error, rb_ary_entry(call.changed, i), rb_ary_entry(call.given, i));
    rb_exc_raise(error);
}

VALUE proceed(Call &call) {
    if (NIL_P(call.given))
        return callOriginal(call.handle());
    return rb_rescue2(callOriginal, call.handle(), raiseAsGiven, call.handle(), rb_eSystemCallError, VALUE{0});
}

// ---- Treatments ----

VALUE paths(Call &call) {
    for (int i = call.first; i < call.positional() && i - call.first < call.count; ++i)
        call.respellPath(i);
    return proceed(call);
}

// A map's file tells which tiles will be wanted.
VALUE reads(Call &call) {
    const VALUE path = call.respellPath(0);
    const long length = NIL_P(path) ? 0 : RSTRING_LEN(path);
    char end[32] = "";
    const long kept = std::min<long>(length, sizeof end - 1);
    if (kept > 6 && STRNCASECMP(RSTRING_END(path) - 6, "rxdata", 6) == 0)
        kirin_hint_file(session.game, strncat(end, RSTRING_END(path) - kept, kept));
    return proceed(call);
}

template <bool forFile, bool forFolder> VALUE probe(Call &call) {
    const VALUE text = call.argc == 1 ? call.text(0) : Qnil;
    if (NIL_P(text))
        return proceed(call);
    const Spelling found(text);
    if (found.kind == KIRIN_ASK_SYSTEM) {
        call.replacePath(0, text, found.respelled());
        return proceed(call);
    }
    if (found.kind == KIRIN_FILE && found.asGiven)
        lastProbe.found(text);
    else
        lastProbe.forget();
    return (forFile && found.kind == KIRIN_FILE) || (forFolder && found.kind == KIRIN_FOLDER) ? Qtrue : Qfalse;
}

// With no '@' in its name, an instance variable is hidden from Ruby.
ID givenPath() {
    return rb_intern("kirin_given_path");
}

VALUE opens(Call &call) {
    const VALUE result = reads(call);
    if (!NIL_P(call.given) || !NIL_P(rb_attr_get(call.self, givenPath())))
        rb_ivar_set(call.self, givenPath(), NIL_P(call.given) ? Qnil : rb_str_dup(rb_ary_entry(call.given, 0)));
    return result;
}

VALUE pathAsGiven(Call &call) {
    const VALUE real = proceed(call), given = rb_attr_get(call.self, givenPath());
    return NIL_P(given) ? real : rb_str_dup(given);
}

VALUE renames(Call &call) {
    const VALUE from = call.respellPath(0), to = call.text(1);
    if (!NIL_P(to))
        call.replacePath(1, to, respellNewName(to, from));
    return proceed(call);
}

VALUE pathFromFolder(Call &call) {
    call.respellPath(0, call.respellPath(1));
    return proceed(call);
}

// The player's own methods refuse a Pathname.
VALUE stringPath(Call &call) {
    return call.first < call.argc && RB_TYPE_P(call.argv[call.first], T_STRING) ? paths(call) : proceed(call);
}

VALUE returnsPath(Call &call) {
    const VALUE result = stringPath(call);
    return NIL_P(call.given) ? result : call.argv[0];
}

VALUE changesFolder(Call &call) {
    if (call.count)
        call.respellPath(0);
    ++workingDirectory.changing;
    workingDirectory.surelyTheGames = false;
    const auto run = [](VALUE handle) -> VALUE { return proceed(Call::from(handle)); };
    const auto end = [](VALUE) -> VALUE {
        lastProbe.forget();
        --workingDirectory.changing;
        return Qnil;
    };
    return rb_ensure(+run, call.handle(), +end, Qnil);
}

// Dir.glob takes a pattern or an array of them, and then flags.
VALUE globs(Call &call) {
    if (call.positional() == 0)
        return proceed(call);
    VALUE options = call.options();
    const VALUE given = RB_TYPE_P(call.argv[0], T_ARRAY) || !NIL_P(call.text(0)) ? call.argument(0) : Qnil;
    if (NIL_P(given))
        return proceed(call);
    const VALUE flags = call.positional() > 1 ? call.argv[1] : Qnil;
    call.replace(0, respellPatterns(RB_TYPE_P(given, T_ARRAY) ? given : rb_ary_new_from_values(1, &given), flags, options));
    if (call.keywords)
        call.replace(call.argc - 1, options);
    return proceed(call);
}

// Dir[] takes any number of patterns.
VALUE globsEach(Call &call) {
    VALUE options = call.options();
    call.changed = respellPatterns(rb_ary_new_from_values(call.positional(), call.argv), Qnil, options);
    if (call.keywords)
        rb_ary_push(call.changed, options);
    return proceed(call);
}

// Ruby has its own search first, so whatever it used to find, it still does.
template <bool required> VALUE loads(Call &call) {
    const auto findScript = [](VALUE handle, VALUE error) -> VALUE {
        Call &failed = Call::from(handle);
        const VALUE asked = pathText(failed.argument(0)), missing = pathText(rb_attr_get(error, rb_intern("@path")));
        const auto baseName = [](VALUE path) { return rb_funcall(rb_cFile, rb_intern("basename"), 1, path); };
        // The error may be that of a script which was found, and asked for another.
        const bool own = !NIL_P(asked) && !NIL_P(missing) && RTEST(rb_str_equal(baseName(asked), baseName(missing)));
        const VALUE real = own ? respellScript(missing, required) : Qnil;
        if (NIL_P(real))
            rb_exc_raise(error);
        failed.replace(0, real);
        return Qundef;
    };
    if (NIL_P(call.text(0)))
        return proceed(call);
    const VALUE result = rb_rescue2(callOriginal, call.handle(), +findScript, call.handle(), rb_eLoadError, VALUE{0});
    return result != Qundef ? result : proceed(call);
}

// ---- The table ----

// Method::owners has a bit for each of these.
const struct Owner {
    const char *name;
    enum { singleton, instances, privately } scope;
} owners[] = {
    {"File", Owner::singleton},   {"FileTest", Owner::singleton}, {"FileTest", Owner::privately},
    {"Dir", Owner::singleton},    {"IO", Owner::singleton},       {"Kernel", Owner::singleton},
    {"Kernel", Owner::privately}, {"System", Owner::singleton},   {"System", Owner::privately},
    {"File", Owner::instances},   {"Dir", Owner::instances},      {"File::Stat", Owner::instances},
    {"IO", Owner::instances},     {"Zlib::GzipReader", Owner::singleton},
    {"Zlib::GzipWriter", Owner::singleton}, {"MiniFFI", Owner::instances},
};
enum : unsigned {
    onFile = 1 << 0,
    onFileTest = 3 << 1 | onFile,
    onDir = 1 << 3,
    onIO = 1 << 4,
    onKernel = 3 << 5,
    onSystem = 3 << 7,
    inFile = 1 << 9,
    inDir = 1 << 10,
    inStat = 1 << 11,
    inIO = 1 << 12,
    onGzip = 3 << 13,
    inMiniFFI = 1 << 15,
};

constexpr int theRest = INT_MAX;

// File.open, File.new and Kernel#open all come to File#initialize. A method or a
// class that this Ruby lacks is passed over.
constexpr struct Method {
    unsigned owners;
    const char *name;
    VALUE (*treatment)(Call &) = paths;
    int first = 0, count = 1; // which arguments are paths
} methods[] = {
    {onFileTest, "exist?", probe<true, true>},
    {onFileTest, "file?", probe<true, false>},
    {onFileTest, "directory?", probe<false, true>},
    {onDir, "exist?", probe<false, true>},

    {onFileTest | onDir, "exists?"}, {onFileTest | onDir, "empty?"},
    {onFileTest, "size"}, {onFileTest, "size?"}, {onFileTest, "zero?"},
    {onFileTest, "readable?"}, {onFileTest, "readable_real?"}, {onFileTest, "world_readable?"},
    {onFileTest, "writable?"}, {onFileTest, "writable_real?"}, {onFileTest, "world_writable?"},
    {onFileTest, "executable?"}, {onFileTest, "executable_real?"},
    {onFileTest, "owned?"}, {onFileTest, "grpowned?"},
    {onFileTest, "setuid?"}, {onFileTest, "setgid?"}, {onFileTest, "sticky?"},
    {onFileTest, "symlink?"}, {onFileTest, "pipe?"}, {onFileTest, "socket?"},
    {onFileTest, "blockdev?"}, {onFileTest, "chardev?"},
    {onFileTest, "identical?", paths, 0, 2},
    {onKernel, "test", paths, 1, 2},

    {onFile, "stat"}, {onFile, "lstat"}, {onFile, "ftype"}, {onFile, "readlink"},
    {onFile, "atime"}, {onFile, "ctime"}, {onFile, "mtime"}, {onFile, "birthtime"},
    {onFile, "realpath", pathFromFolder}, {onFile, "realdirpath", pathFromFolder},
    {inStat | inDir, "initialize"},

    {inFile, "initialize", opens}, {inIO, "reopen", opens}, {inFile, "path", pathAsGiven},
    {onIO, "read", reads}, {onIO, "binread", reads}, {onIO, "readlines"}, {onIO | onDir, "foreach"},
    {onIO, "write"}, {onIO, "binwrite"}, {onIO, "sysopen"}, {onIO, "copy_stream", paths, 0, 2},
    {onKernel, "save_data", stringPath, 1},

    {onFile, "delete", paths, 0, theRest}, {onFile, "unlink", paths, 0, theRest},
    {onFile, "rename", renames}, {onFile, "link", paths, 0, 2}, {onFile, "symlink", paths, 1},
    {onFile, "truncate"}, {onFile, "mkfifo"},
    {onFile, "chmod", paths, 1, theRest}, {onFile, "lchmod", paths, 1, theRest},
    {onFile, "chown", paths, 2, theRest}, {onFile, "lchown", paths, 2, theRest},
    {onFile, "utime", paths, 2, theRest}, {onFile, "lutime", paths, 2, theRest},

    {onDir | onGzip, "open"}, {onDir, "entries"}, {onDir, "children"}, {onDir, "each_child"},
    {onDir, "mkdir"}, {onDir, "rmdir"}, {onDir, "delete"}, {onDir, "unlink"},
    {onDir, "glob", globs}, {onDir, "[]", globsEach},
    {onDir, "chdir", changesFolder},
    {onDir, "fchdir", changesFolder, 0, 0}, {inDir, "chdir", changesFolder, 0, 0},
    {inMiniFFI, "call", changesFolder, 0, 0}, {inMiniFFI, "Call", changesFolder, 0, 0},

    {onKernel, "load", loads<false>}, {onKernel, "require", loads<true>}, {onKernel, "require_relative", loads<true>},
    {onSystem, "mount", returnsPath}, {onSystem, "unmount", returnsPath},
};
constexpr size_t methodCount = sizeof methods / sizeof *methods;

struct Original {
    ID name;
    VALUE module; // which has it too, if a module does
} originals[methodCount];

// A function for each row, since a game may alias it to any name.
template <size_t row> VALUE replacement(int argc, VALUE *argv, VALUE self) {
    // A module's method can be bound to an object that has none of the module's others.
    const Original &original = originals[row];
    if (original.module && self != original.module && !rb_method_boundp(CLASS_OF(self), original.name, 0))
        self = original.module;
    Call call{original.name, self, argc, argv, rb_keyword_given_p() ? 1 : 0, methods[row].first, methods[row].count};
    return methods[row].treatment(call);
}

using Replacement = VALUE (*)(int, VALUE *, VALUE);

void install(const Owner &owner, const char *name, Original &original, Replacement function) {
    if (!RTEST(rb_funcall(rb_cObject, rb_intern("const_defined?"), 1, rb_str_new_cstr(owner.name))))
        return;
    const VALUE module = rb_path2class(owner.name);
    const VALUE target = owner.scope == Owner::singleton ? rb_singleton_class(module) : module;
    if (!rb_method_boundp(target, rb_intern(name), 0))
        return;
    rb_alias(target, original.name, rb_intern(name));
    rb_funcall(target, rb_intern("private"), 1, ID2SYM(original.name));
    if (owner.scope != Owner::privately)
        return rb_define_method(target, name, function, -1);
    rb_define_private_method(target, name, function, -1);
    original.module = module;
}

template <size_t... rows> void installAll(std::index_sequence<rows...>) {
    const Replacement replacements[] = {replacement<rows>...};
    for (size_t row = 0; row < methodCount; ++row) {
        originals[row].name = rb_intern_str(rb_sprintf("_kirin_%s", methods[row].name));
        unsigned bits = methods[row].owners;
        for (const Owner *owner = owners; bits; ++owner, bits >>= 1)
            if (bits & 1)
                install(*owner, methods[row].name, originals[row], replacements[row]);
    }
}

} // namespace

void wrapRubyFiles() {
    if (indexed())
        installAll(std::make_index_sequence<methodCount>());
}

#endif

} // namespace kirin
