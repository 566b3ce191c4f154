// Package main is libkirin: the C interface of include/kirin.h, built with
// -buildmode=c-shared or c-archive. It converts values and keeps handles; the
// logic is in engine.
//
// Each kirin_* function is in entry.c, and calls its kirin_go_* twin here.
package main

// #cgo CFLAGS: -I${SRCDIR}/../include -std=gnu99 -Wall -Wextra -Werror -Wno-unused-parameter
// #cgo linux,!android LDFLAGS: -Wl,-wrap,pthread_getattr_np
// #include "host.h"
import "C"

import _ "kirin/capi/internal/constructor"

// Naming the function tells Go's linker that it is in C, for that package's sake.
var _ = C.kirin_on_load

func init() { C.kirin_go_is_up() }

func main() {}
