// Ruby, and what the bridge can do with this version of it.
#pragma once

#if __has_include(<ruby/version.h>)
#include <ruby/version.h>
#endif

#if !defined(RUBY_API_VERSION_CODE) || RUBY_API_VERSION_CODE < 20300
#error "Kirin needs Ruby 2.3 or later. Build this player without it: -Dkirin=false, or MKXPZ_KIRIN=0 for ndk-build."
#endif

#include <ruby.h>

// Before 2.7, a method in C cannot pass its keywords on, and its function must be cast.
#if RUBY_API_VERSION_CODE >= 20700
#define KIRIN_WRAPS_RUBY_FILES
#define KIRIN_METHOD(function) function
#else
#define KIRIN_METHOD(function) RUBY_METHOD_FUNC(function)
#endif
