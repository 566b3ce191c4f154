// Text from libkirin, fetched straight into a Ruby string.
#pragma once

#include "ruby_version.h"
#include "session.h"

#include <ruby/encoding.h>

namespace kirin {

// Calls get(buffer, capacity, &length) until the text fits. Gives nil if it fails.
template <class Get> VALUE fetchString(rb_encoding *encoding, Get get) {
    size_t length = 255;
    VALUE text;
    kirin_status status;
    do {
        text = rb_enc_str_new(nullptr, length + 1, encoding);
        status = get(RSTRING_PTR(text), length + 1, &length);
    } while (status == KIRIN_TOO_SMALL);
    return status == KIRIN_OK ? rb_str_resize(text, length) : Qnil;
}

} // namespace kirin
