// Ruby's path arguments, and their real spellings.
#include "ruby_files.h"

#include <ruby/encoding.h>

#include <cstring>

namespace kirin {
namespace {

// Where the last name in a path starts. Slashes at the end belong to it.
long lastName(VALUE path) {
    const char *text = RSTRING_PTR(path);
    long at = RSTRING_LEN(path);
    while (at > 0 && text[at - 1] == '/')
        --at;
    while (at > 0 && text[at - 1] != '/')
        --at;
    return at;
}

VALUE joined(const char *before, VALUE text, const char *after) {
    const VALUE result = rb_enc_str_new_cstr(before, rb_enc_get(text));
    rb_str_cat(result, RSTRING_PTR(text), RSTRING_LEN(text));
    RB_GC_GUARD(text);
    return rb_str_cat_cstr(result, after);
}

VALUE respellFile(VALUE path) {
    const RubyPath found(path);
    const bool usable = found.respelled && found.kind != KIRIN_MISSING && found.kind != KIRIN_FOLDER;
    return usable ? rb_enc_str_new_cstr(found.respelled, rb_enc_get(path)) : Qnil;
}

VALUE respellFeature(VALUE path, bool required) {
    const VALUE withExtension = required ? respellFile(joined("", path, ".rb")) : Qnil;
    return NIL_P(withExtension) ? respellFile(path) : withExtension;
}

} // namespace

VALUE pathText(VALUE argument) {
    VALUE text = argument;
    if (!RB_TYPE_P(text, T_STRING)) {
        // An open file is used through its descriptor.
        if (RB_SPECIAL_CONST_P(text) || rb_respond_to(text, rb_intern("to_io")))
            return Qnil;
        const VALUE path = rb_check_funcall(text, rb_intern("to_path"), 0, nullptr);
        text = rb_check_string_type(path == Qundef ? text : path);
        if (NIL_P(text))
            return Qnil;
    }
    if (memchr(RSTRING_PTR(text), 0, RSTRING_LEN(text)))
        return Qnil;
    if (rb_enc_str_asciionly_p(text))
        return text;
    return rb_enc_asciicompat(rb_enc_get(text)) ? rb_get_path(text) : Qnil;
}

VALUE respell(VALUE text, VALUE base) {
    const RubyPath found(text, base);
    return found.respelled ? rb_enc_str_new_cstr(found.respelled, rb_enc_get(text)) : Qnil;
}

VALUE respellNewName(VALUE text, VALUE oldPath) {
    const VALUE real = respell(text);
    if (NIL_P(real) || NIL_P(oldPath))
        return real;
    const VALUE from = rb_obj_encoding(real) == rb_obj_encoding(oldPath)
                           ? oldPath
                           : rb_enc_associate(rb_str_dup(oldPath), rb_enc_get(real));
    if (!RTEST(rb_str_equal(rb_file_absolute_path(real, Qnil), rb_file_absolute_path(from, Qnil))))
        return real;
    const long name = lastName(text);
    rb_str_resize(real, lastName(real));
    rb_str_cat(real, RSTRING_PTR(text) + name, RSTRING_LEN(text) - name);
    RB_GC_GUARD(text);
    return real;
}

VALUE respellScript(VALUE name, bool required) {
    const char *text = StringValueCStr(name);
    if (*text == '/' || strncmp(text, "./", 2) == 0 || strncmp(text, "../", 3) == 0)
        return respellFeature(name, required);
    const VALUE folders = rb_gv_get("$LOAD_PATH");
    for (long i = 0; i < RARRAY_LEN(folders); ++i) {
        const VALUE folder = pathText(rb_ary_entry(folders, i));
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
