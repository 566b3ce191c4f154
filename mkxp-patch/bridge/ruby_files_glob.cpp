// Dir.glob without regard to case. Ruby ignores File::FNM_CASEFOLD there, so the
// pattern is rewritten: the plain folders at its start as really spelled, and each
// later letter as a set, such as [aA]. Ruby then walks and sorts as it always does.
#include "ruby_files.h"

#include <ruby/encoding.h>

#include <algorithm>
#include <cstring>

namespace kirin {
namespace {

// Past this many braces, one in another or in a row, a pattern is left as it is.
constexpr int maxBraces = 16;

// Spellings such as "{png,PNG}" become one and the same, and must not list a file twice.
class Choices {
public:
    void add(VALUE given, VALUE folded) {
        const VALUE first = rb_hash_lookup2(firstGiven, folded, given);
        if (!RTEST(rb_str_equal(first, given)))
            return;
        rb_hash_aset(firstGiven, folded, given);
        rb_ary_push(list, folded);
    }

    VALUE list = rb_ary_new();

private:
    VALUE firstGiven = rb_hash_new();
};

// Reads a pattern that ends with a NUL, from left to right.
struct Reader {
    const char *at;
    const bool escapes;
    // A set or a brace is not closed. Such a pattern is Ruby's to make sense of.
    bool malformed = false;
    int braceDepth = 0;

    bool atOneOf(const char *bytes) const { return strchr(bytes, *at); } // or at the end

    // Returns one byte, less any backslash before it.
    char take() {
        at += escapes && *at == '\\' && at[1];
        return *at++;
    }

    // Reads the whole names that hold no wildcard, and returns them as a path.
    VALUE plainNames() {
        const VALUE path = rb_str_new(nullptr, 0);
        const char *nextName = at;
        long length = 0;
        while (!atOneOf("*?[{")) {
            const char byte = take();
            rb_str_cat(path, &byte, 1);
            if (byte == '/' || !*at) {
                nextName = at;
                length = RSTRING_LEN(path);
            }
        }
        at = nextName;
        return rb_str_resize(path, length);
    }

    bool seekBraceInName() {
        while (!atOneOf("{/"))
            take();
        return *at == '{';
    }

    // Calls use(given, folded) for each choice in the braces.
    template <class Use> void braces(Use use) {
        malformed = ++braceDepth > maxBraces;
        while (!malformed && *at != '}') {
            const char *start = ++at;
            const VALUE folded = foldUntil(",}");
            use(rb_str_new(start, at - start), folded);
            malformed = malformed || !*at;
        }
        at += !malformed;
        --braceDepth;
    }

    VALUE foldUntil(const char *stops) {
        const VALUE out = rb_str_new(nullptr, 0);
        while (!malformed && !atOneOf(stops)) {
            if (*at == '[')
                foldSet(out);
            else if (*at == '{')
                foldBraces(out);
            else
                foldByte(out);
        }
        return out;
    }

    void foldByte(VALUE out) {
        const char *start = at;
        const char byte = take();
        if (rb_isalpha(byte))
            rb_str_catf(out, "[%c%c]", rb_tolower(byte), rb_toupper(byte));
        else
            rb_str_cat(out, start, at - start);
    }

    // A letter must not become a range: Ruby raises when it tests a range against
    // a name that is not UTF-8.
    void foldSet(VALUE out) {
        const char *const ends = "]/{,}";
        const long opening = at[1] == '^' || at[1] == '!' ? 2 : 1;
        rb_str_cat(out, at, opening);
        for (at += opening; !atOneOf(ends);) {
            const char *member = at;
            const int low = static_cast<unsigned char>(take());
            const bool isRange = *at == '-' && !strchr(ends, at[1]);
            const int high = isRange ? (++at, static_cast<unsigned char>(take())) : low;
            for (const int a : {'a', 'A'}) {
                const int from = std::max(low, a), to = std::min(high, a + 25), otherCase = 'a' ^ 'A';
                if (from <= to)
                    rb_str_catf(out, isRange ? "%c-%c" : "%c", from ^ otherCase, to ^ otherCase);
            }
            rb_str_cat(out, member, at - member);
        }
        malformed = *at != ']';
        at += !malformed;
        rb_str_cat_cstr(out, "]");
    }

    void foldBraces(VALUE out) {
        Choices choices;
        braces([&](VALUE given, VALUE folded) { choices.add(given, folded); });
        rb_str_cat_cstr(out, "{");
        rb_str_append(out, rb_ary_join(choices.list, rb_str_new_cstr(",")));
        rb_str_cat_cstr(out, "}");
    }
};

// Only in these is a byte that looks like an ASCII letter always one.
bool readableByBytes(VALUE text) {
    const int encoding = rb_enc_get_index(text);
    return rb_enc_str_asciionly_p(text) || encoding == rb_utf8_encindex() || encoding == rb_ascii8bit_encindex();
}

// The patterns of one call, rewritten.
struct Patterns {
    VALUE base;
    bool escapes;
    Choices choices{};

    void add(VALUE argument, int expansions = 0) {
        VALUE text = pathText(argument);
        if (NIL_P(text) || !readableByBytes(text) || expansions > maxBraces) {
            rb_ary_push(choices.list, argument);
            return;
        }
        Reader reader{StringValueCStr(text), escapes};
        const VALUE start = reader.plainNames();
        if (!expand(text, reader, expansions))
            choices.add(text, fold(text, start, reader));
    }

    // Braces in the first name that is not plain are spelled out, as Ruby would do
    // next. Each choice may then lead into the game's folder, or out of it.
    bool expand(VALUE text, Reader reader, int expansions) {
        if (!reader.seekBraceInName())
            return false;
        const long before = reader.at - RSTRING_PTR(text);
        const VALUE all = rb_ary_new();
        reader.braces([&](VALUE given, VALUE) { rb_ary_push(all, given); });
        for (long i = 0; !reader.malformed && i < RARRAY_LEN(all); ++i) {
            const VALUE pattern = rb_str_append(rb_str_new(RSTRING_PTR(text), before), rb_ary_entry(all, i));
            add(rb_enc_associate(rb_str_cat_cstr(pattern, reader.at), rb_enc_get(text)), expansions + 1);
        }
        return !reader.malformed;
    }

    // `start` is the pattern's plain names, and the reader is past them.
    VALUE fold(VALUE text, VALUE start, Reader reader) const {
        const bool more = *reader.at;
        const RubyPath found(more ? rb_str_cat_cstr(start, ".") : start, base);
        if (more ? found.kind != KIRIN_FOLDER : !found.respelled)
            return text;
        const VALUE out = found.respelled ? quote(found.respelled, strlen(found.respelled) - more)
                                          : rb_str_new(RSTRING_PTR(text), reader.at - RSTRING_PTR(text));
        rb_str_append(out, reader.foldUntil(""));
        return reader.malformed ? text : rb_enc_associate(out, rb_enc_get(text));
    }

    VALUE quote(const char *path, size_t length) const {
        const VALUE out = rb_str_new(nullptr, 0);
        for (const char *at = path; at < path + length; ++at) {
            if (escapes && strchr("*?[]{}\\", *at))
                rb_str_cat_cstr(out, "\\");
            rb_str_cat(out, at, 1);
        }
        return out;
    }
};

VALUE option(VALUE options, const char *name, VALUE fallback) {
    return NIL_P(options) ? fallback : rb_hash_lookup2(options, ID2SYM(rb_intern(name)), fallback);
}

} // namespace

VALUE foldGlob(VALUE patterns, VALUE flags, VALUE &options) {
    static const long noEscape = NUM2LONG(rb_const_get(rb_cFile, rb_intern("FNM_NOESCAPE")));
    flags = option(options, "flags", flags);
    const bool escapes = !FIXNUM_P(flags) || !(FIX2LONG(flags) & noEscape);

    VALUE base = pathText(option(options, "base", Qnil));
    const VALUE realBase = NIL_P(base) ? Qnil : respell(base);
    if (!NIL_P(realBase)) {
        options = rb_hash_dup(options);
        rb_hash_aset(options, ID2SYM(rb_intern("base")), base = realBase);
    }
    Patterns folded{base, escapes};
    if (RB_TYPE_P(patterns, T_ARRAY))
        for (long i = 0; i < RARRAY_LEN(patterns); ++i)
            folded.add(rb_ary_entry(patterns, i));
    else if (NIL_P(pathText(patterns)))
        return patterns;
    else
        folded.add(patterns);
    return folded.choices.list;
}

} // namespace kirin
