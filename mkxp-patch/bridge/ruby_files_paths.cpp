// Ruby's path arguments, and their real spellings.
#include "ruby_files.h"

#include "mounts.h"
#include "ruby_text.h"

#include <cstring>

namespace kirin {
namespace {

VALUE joined(const char *before, VALUE text, const char *after) {
    const VALUE result = rb_enc_str_new_cstr(before, rb_enc_get(text));
    rb_str_cat(result, RSTRING_PTR(text), RSTRING_LEN(text));
    RB_GC_GUARD(text);
    return rb_str_cat_cstr(result, after);
}

// Only in these is a byte that looks like an ASCII letter always one.
bool readableByBytes(VALUE text) {
    const int encoding = rb_enc_get_index(text);
    return rb_enc_str_asciionly_p(text) || encoding == rb_utf8_encindex() || encoding == rb_ascii8bit_encindex();
}

uint32_t spellingFlags(VALUE text) {
    WorkingDirectory &here = workingDirectory;
    if (!here.surelyTheGames && !here.changing)
        here.surelyTheGames = kirin_in_game_folder(session.game) == KIRIN_OK;
    return (here.surelyTheGames ? KIRIN_SURELY_IN_GAME_FOLDER : 0) |
           (ENCODING_GET(text) == rb_utf8_encindex() || rb_enc_str_asciionly_p(text) ? 0 : KIRIN_NOT_UTF8);
}

// A result of pathText has no NUL in it, so this raises nothing.
const char *cString(VALUE text) {
    return NIL_P(text) ? "" : rb_string_value_cstr(&text);
}

VALUE option(VALUE options, const char *name, VALUE fallback) {
    return NIL_P(options) ? fallback : rb_hash_lookup2(options, ID2SYM(rb_intern(name)), fallback);
}

// Respells a run of patterns in one encoding, each ended by a NUL, into an array.
void addPatterns(VALUE patterns, VALUE run, VALUE base, uint32_t flags) {
    VALUE list = fetchString(rb_enc_get(run), [&](char *buffer, size_t capacity, size_t *length) {
        return !indexed() ? KIRIN_FAILED
                          : kirin_spell_patterns(session.game, cString(base), RSTRING_PTR(run), RSTRING_LEN(run),
                                                 flags | spellingFlags(run), buffer, capacity, length);
    });
    if (NIL_P(list))
        list = run;
    for (long at = 0; at < RSTRING_LEN(list); at += strlen(RSTRING_PTR(list) + at) + 1)
        rb_ary_push(patterns, rb_enc_str_new_cstr(RSTRING_PTR(list) + at, rb_enc_get(run)));
    RB_GC_GUARD(list);
}

VALUE respellFile(VALUE path) {
    const Spelling found(path);
    return found.kind != KIRIN_MISSING && found.kind != KIRIN_FOLDER ? found.respelled() : Qnil;
}

VALUE respellFeature(VALUE path, bool required) {
    const VALUE withExtension = required ? respellFile(joined("", path, ".rb")) : Qnil;
    return NIL_P(withExtension) ? respellFile(path) : withExtension;
}

} // namespace

WorkingDirectory workingDirectory;

VALUE pathString(VALUE argument) {
    // An open file is used through its descriptor.
    if (RB_TYPE_P(argument, T_STRING) || RB_SPECIAL_CONST_P(argument) || rb_respond_to(argument, rb_intern("to_io")))
        return argument;
    const VALUE path = rb_check_funcall(argument, rb_intern("to_path"), 0, nullptr);
    const VALUE string = path == Qundef ? rb_check_string_type(argument) : rb_str_to_str(path);
    return NIL_P(string) ? argument : string;
}

VALUE pathText(VALUE string) {
    if (!RB_TYPE_P(string, T_STRING) || memchr(RSTRING_PTR(string), 0, RSTRING_LEN(string)))
        return Qnil;
    if (rb_enc_str_asciionly_p(string))
        return string;
    return rb_enc_asciicompat(rb_enc_get(string)) ? rb_get_path(string) : Qnil;
}

Spelling::Spelling(VALUE text, VALUE base) : text(text) {
    if (indexed() && kirin_spell(session.game, cString(base), cString(text), spellingFlags(text), &kind, buffer,
                                 sizeof buffer, &length) == KIRIN_OK)
        asGiven = strcmp(buffer, RSTRING_PTR(text)) == 0;
    else
        kind = KIRIN_ASK_SYSTEM;
}

VALUE Spelling::respelled() const {
    return asGiven ? Qnil : rb_enc_str_new(buffer, length, rb_enc_get(text));
}

VALUE respellNewName(VALUE text, VALUE oldPath) {
    const VALUE real = fetchString(rb_enc_get(text), [&](char *buffer, size_t capacity, size_t *length) {
        return !indexed() ? KIRIN_FAILED
                          : kirin_spell_new_name(session.game, cString(oldPath), cString(text), spellingFlags(text),
                                                 buffer, capacity, length);
    });
    return NIL_P(real) || RTEST(rb_str_equal(real, text)) ? Qnil : real;
}

VALUE respellPatterns(VALUE given, VALUE flags, VALUE &options) {
    static const long noEscape = NUM2LONG(rb_const_get(rb_cFile, rb_intern("FNM_NOESCAPE")));
    flags = option(options, "flags", flags);
    const uint32_t escapes = FIXNUM_P(flags) && FIX2LONG(flags) & noEscape ? KIRIN_NO_ESCAPES : 0;

    const VALUE givenBase = option(options, "base", Qnil);
    VALUE base = rb_obj_is_kind_of(givenBase, rb_cDir) ? Qnil : pathText(pathString(givenBase));
    if (!NIL_P(base)) {
        const VALUE real = Spelling(base).respelled();
        options = rb_hash_dup(options);
        rb_hash_aset(options, ID2SYM(rb_intern("base")), base = NIL_P(real) ? base : real);
    } else if (rb_obj_is_kind_of(givenBase, rb_cDir)) {
        base = pathText(pathString(givenBase));
    }

    const VALUE patterns = rb_ary_new();
    VALUE run = Qnil;
    for (long i = 0; i <= RARRAY_LEN(given); ++i) {
        const VALUE string = pathString(rb_ary_entry(given, i)), text = pathText(string);
        const bool readable = !NIL_P(text) && readableByBytes(text);
        if (!NIL_P(run) && (!readable || rb_enc_get(text) != rb_enc_get(run))) {
            addPatterns(patterns, run, base, escapes);
            run = Qnil;
        }
        if (readable)
            run = rb_str_cat(NIL_P(run) ? rb_enc_str_new("", 0, rb_enc_get(text)) : run, cString(text), RSTRING_LEN(text) + 1);
        else if (i < RARRAY_LEN(given))
            rb_ary_push(patterns, string);
    }
    return patterns;
}

VALUE respellScript(VALUE name, bool required) {
    const char *text = StringValueCStr(name);
    if (*text == '/' || strncmp(text, "./", 2) == 0 || strncmp(text, "../", 3) == 0)
        return respellFeature(name, required);
    const VALUE folders = rb_gv_get("$LOAD_PATH");
    for (long i = 0; i < RARRAY_LEN(folders); ++i) {
        const VALUE folder = pathText(pathString(rb_ary_entry(folders, i)));
        const VALUE found = NIL_P(folder) ? Qnil : respellFeature(rb_file_absolute_path(name, folder), required);
        if (!NIL_P(found))
            return found;
    }
    return required ? Qnil : respellFile(name);
}

// Ruby ends such a message with " - PATH" or " - (OLD, NEW)".
void restoreMessage(VALUE error, VALUE respelled, VALUE given) {
    static const struct {
        const char *before, *after;
        bool last;
    } places[] = {{" - ", "", true}, {", ", ")", true}, {" - (", ", ", false}};

    const VALUE message = rb_funcall(error, rb_intern("message"), 0);
    if (!RB_TYPE_P(message, T_STRING) || RB_OBJ_FROZEN(message) || !rb_enc_compatible(message, respelled) ||
        !rb_enc_compatible(message, given))
        return;
    for (const auto &place : places) {
        const VALUE real = joined(place.before, respelled, place.after);
        const VALUE at = rb_funcall(message, rb_intern("rindex"), 1, real);
        if (NIL_P(at) || (place.last && NUM2LONG(at) + rb_str_strlen(real) != rb_str_strlen(message)))
            continue;
        rb_str_update(message, NUM2LONG(at), rb_str_strlen(real), joined(place.before, given, place.after));
        return;
    }
}

} // namespace kirin
