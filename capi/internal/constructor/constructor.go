// Package constructor holds kirin_constructor, which runs as libkirin is loaded and
// passes the address of Go's own constructor to kirin_on_load in ../../start.c.
//
// It is in assembly because Go cannot run yet and C cannot name that address, and
// in a package of its own because one that uses cgo may hold no Go assembly.
package constructor
