// What the parts of the glue for Ruby's file calls share.
//
// Ruby raises with longjmp, so nothing in ruby_files*.cpp may hold a C++ object
// with a destructor. Text is built in Ruby's own strings.
#pragma once

#include "disk_paths.h"

#include <ruby.h>

namespace kirin {

// The string that Ruby would hand to the system for this argument. nil for what
// is no path, or one that Ruby will refuse.
VALUE pathText(VALUE argument);

// Looks up a result of pathText, from `base` unless that is nil.
struct RubyPath : DiskPath {
    explicit RubyPath(VALUE text, VALUE base = Qnil)
        : DiskPath(RSTRING_PTR(text), RSTRING_LEN(text), NIL_P(base) ? "" : RSTRING_PTR(base),
                   NIL_P(base) ? 0 : RSTRING_LEN(base)) {}
};

// A result of pathText as really spelled, or nil if it already is.
VALUE respell(VALUE text, VALUE base = Qnil);

// The same for the new name in a rename, which may differ from the old only in case.
VALUE respellNewName(VALUE text, VALUE oldPath);

// The game's file that `load` or `require` would have found but for its spelling, or nil.
VALUE respellScript(VALUE name, bool required);

// Puts a path back as the game gave it, in the message of an error from the system.
void restoreMessage(VALUE error, VALUE respelled, VALUE given);

// Rewrites a pattern of Dir.glob, or an array of them, to ignore case in the game's
// folder. `options` is the call's keywords or nil, and is replaced if they must change.
VALUE foldGlob(VALUE patterns, VALUE flags, VALUE &options);

} // namespace kirin
