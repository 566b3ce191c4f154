// What the parts of the glue for Ruby's file calls share.
//
// Ruby raises with longjmp, so nothing in ruby_files*.cpp may hold a C++ object
// with a destructor. Text is built in Ruby's own strings.
#pragma once

#include "ruby_version.h"
#include "session.h"

namespace kirin {

// What the replaced methods know of the working directory, which spares libkirin a
// system call for each path. Ruby's lock guards it.
extern struct WorkingDirectory {
    int changing = 0; // calls in progress that may change it
    bool surelyTheGames = false;
} workingDirectory;

// What Ruby would make of a path argument by to_path or to_str, or else the argument.
VALUE pathString(VALUE argument);

// The string that Ruby would hand to the system for a result of pathString. It is nil
// for what is no path, or one that Ruby will refuse.
VALUE pathText(VALUE string);

// What a result of pathText leads to, from the folder `base` unless that is nil.
class Spelling {
public:
    explicit Spelling(VALUE text, VALUE base = Qnil);

    // The path as on disk, or nil if it was given so.
    VALUE respelled() const;

    kirin_kind kind;
    bool asGiven = true;

private:
    VALUE text;
    size_t length;
    char buffer[4096];
};

// The same for the new name in a rename, which may differ from the old only in case.
VALUE respellNewName(VALUE text, VALUE oldPath);

// The game's file that `load` or `require` would have found but for its spelling, or nil.
VALUE respellScript(VALUE name, bool required);

// Puts a path back as the game gave it, in the message of an error from the system.
void restoreMessage(VALUE error, VALUE respelled, VALUE given);

// Rewrites an array of patterns for Dir.glob to ignore case in the game's folder.
// `options` is the call's keywords or nil, and is replaced if they must change.
VALUE respellPatterns(VALUE patterns, VALUE flags, VALUE &options);

} // namespace kirin
