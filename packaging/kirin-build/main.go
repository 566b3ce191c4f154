// Command kirin-build is the one place that knows how to compile Kirin. The
// Makefile, meson.build, CMakeLists.txt and the ndk-build module all run it, from
// the top of the source, with `go run`.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const usage = `Usage: kirin-build [options] PRODUCT...

Products, each written into --out:
  shared, static   libkirin
  kirin, kirin-patch, kirin-compare
  metadata         kirin.pc and the CMake package
  tree             all that a target ships, in include/, lib/ and bin/
  dist             an archive of that tree for each of --targets, and SHA256SUMS
  names            prints the library's file names and flags, as KEY=VALUE lines

Options:
`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "kirin-build:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	var (
		b       builder
		android ndk
		flags   = flag.NewFlagSet("kirin-build", flag.ExitOnError)
		out     = flags.String("out", "build", "the `folder` to write into")
		system  = flags.String("os", runtime.GOOS, "the target's system, as Go, CMake or Meson names it")
		cpu     = flags.String("arch", runtime.GOARCH, "the target's processor, as Go, CMake, Meson or the NDK names it")
		targets = flags.String("targets", "", "`names` for dist, such as linux-arm64; by default each one that has a compiler")
		depfile = flags.String("depfile", "", "list the product's sources in this `file`, for ninja")
	)
	flags.Func("cc", "a `word` of the C compiler's command; repeatable", appendTo(&b.cc))
	flags.Func("ldflag", "a `flag` for linking the shared library; repeatable", appendTo(&b.ldflags))
	flags.StringVar(&b.layout.Lib, "libdir", "lib", "where metadata finds libraries, from the prefix")
	flags.StringVar(&b.layout.Bin, "bindir", "bin", "where metadata finds a DLL")
	flags.StringVar(&b.layout.Include, "includedir", "include", "where metadata finds kirin.h")
	flags.StringVar(&b.layout.Prefix, "prefix", "", "the prefix, if any of those three is absolute")
	flags.StringVar(&android.root, "ndk", os.Getenv("ANDROID_NDK_HOME"), "the NDK's `folder`, for Android without --cc")
	flags.IntVar(&android.level, "api", 21, "Android's API `level`, with --ndk")
	flags.Usage = func() {
		fmt.Fprint(flags.Output(), usage)
		flags.PrintDefaults()
	}
	err := flags.Parse(args)
	if err != nil || flags.NArg() == 0 {
		flags.Usage()
		return errors.New("name a product")
	}

	if b.source, err = readSource("."); err != nil {
		return err
	}
	if b.target, err = parseTarget(*system, *cpu); err != nil {
		return err
	}
	if *out, err = filepath.Abs(*out); err != nil {
		return err
	}
	b.ndk, b.depfile = android, *depfile
	for _, product := range flags.Args() {
		if product == "dist" {
			err = b.dist(*out, strings.Fields(*targets))
		} else {
			err = b.make(product, *out)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", product, err)
		}
	}
	return nil
}

func appendTo(list *[]string) func(string) error {
	return func(word string) error {
		*list = append(*list, word)
		return nil
	}
}

// A builder makes products for one target.
type builder struct {
	source  source
	target  target
	layout  layout
	ndk     ndk
	cc      []string // the target's usual compiler if empty
	ldflags []string
	depfile string
}

// commands gives the package of each program.
var commands = map[string]string{
	"kirin":         "./cmd/kirin",
	"kirin-patch":   "./mkxp-patch",
	"kirin-compare": "./mkxp-patch/compare",
}

func (b builder) make(product, out string) error {
	switch {
	case product == "shared":
		return b.shared(out, out)
	case product == "static":
		return b.static(out)
	case product == "metadata":
		return b.metadata(out, out)
	case product == "tree":
		return b.tree(out)
	case product == "names":
		return b.printNames(os.Stdout)
	case commands[product] != "":
		return b.command(product, out)
	}
	return errors.New("no such product; see --help")
}

// withLdflags returns a copy that puts the flags before the user's own.
func (b builder) withLdflags(flags ...string) builder {
	b.ldflags = slices.Concat(flags, b.ldflags)
	return b
}
