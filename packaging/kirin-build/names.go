package main

import (
	"fmt"
	"io"
	"strings"
)

// names are the library's files on one target. Those that it lacks are empty.
type names struct {
	Shared     string // the file that is loaded; also its soname
	Link       string // what -lkirin finds: a symbolic link to Shared, or an import library
	Static     string
	StaticLibs []string // the system's libraries that Static needs
	Exe        string   // the suffix of programs
}

func (b builder) names() names {
	const static = "libkirin.a"
	switch b.target.os {
	case "windows":
		return names{Shared: "libkirin-" + b.source.abi + ".dll", Link: "libkirin.dll.a", Static: static, Exe: ".exe"}
	case "darwin":
		return names{Shared: "libkirin." + b.source.abi + ".dylib", Link: "libkirin.dylib", Static: static,
			StaticLibs: []string{"-lresolv", "-Wl,-framework,CoreFoundation"}}
	case "android": // an APK holds only lib*.so, and Go makes no archive for it
		return names{Shared: "libkirin.so"}
	}
	return names{Shared: "libkirin.so." + b.source.abi, Link: "libkirin.so", Static: static, StaticLibs: []string{"-pthread"}}
}

func (b builder) printNames(w io.Writer) error {
	n := b.names()
	_, err := fmt.Fprintf(w, "shared=%s\nlink=%s\nstatic=%s\nstatic_libs=%s\nexe=%s\n",
		n.Shared, n.Link, n.Static, strings.Join(n.StaticLibs, " "), n.Exe)
	return err
}
