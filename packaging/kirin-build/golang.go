package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// compile builds a package into a file, and leaves the file alone if it is
// already the same. The result depends on neither the time nor the source's place.
func (b builder) compile(pkg, mode, file string) error {
	env := b.environment(false)
	link := []string{"-buildid="} // it would hash the paths in the linker's flags
	if pkg == libraryPackage {
		if err := b.target.checkGo(runtime.Version()); err != nil {
			return err
		}
		cc, err := b.compiler()
		if err != nil {
			return err
		}
		// Go's cache does not watch a header outside the package, but does watch the flags.
		cflags := cmp.Or(os.Getenv("CGO_CFLAGS"), "-O2") + " -DKIRIN_HEADER_SUM=" + b.source.headerSum
		env = append(b.environment(true), "CC="+quote(cc, `"`), "CGO_CFLAGS="+cflags, "ZERO_AR_DATE=1")
		// See capi/start.c for the entry point.
		link = append(link, "-E", "kirin_constructor", "-extldflags", quote(b.ldflags, `"`))
		if ar := os.Getenv("AR"); ar != "" { // GNU ar cannot index an archive for macOS
			link = append(link, "-extar", ar)
		}
	} else {
		link = append(link, "-X", "main.version="+b.source.version)
	}
	err := inScratch(func(scratch string) error {
		built := filepath.Join(scratch, filepath.Base(file))
		_, err := goTool(env, "build", "-trimpath", "-buildvcs=false", "-buildmode="+mode,
			"-ldflags=-s -w "+quote(link, `'`), "-o", built, pkg)
		if err != nil {
			return err
		}
		return copyFile(built, file)
	})
	if err != nil || b.depfile == "" {
		return err
	}
	// A build that uses a depfile goes by times, and would otherwise ask again.
	if err := os.Chtimes(file, time.Time{}, time.Now()); err != nil {
		return err
	}
	return writeDepfile(b.depfile, file, pkg, env)
}

// environment returns the variables that choose the target.
func (b builder) environment(cgo bool) []string {
	enabled := "0"
	if cgo {
		enabled = "1"
	}
	return []string{"GOOS=" + b.target.os, "GOARCH=" + b.target.arch, "GOARM=7", "CGO_ENABLED=" + enabled, "GOWORK=off"}
}

// quote joins words as the go command splits them. It knows no escapes, but has
// two kinds of quotation mark, so one list can hold another.
func quote(words []string, mark string) string {
	if len(words) == 0 {
		return ""
	}
	return mark + strings.Join(words, mark+" "+mark) + mark
}

// goTool runs the go command, and returns the lines that it prints.
func goTool(env []string, args ...string) ([]string, error) {
	cmd := exec.Command("go", args...) // `go run` puts its own toolchain first on PATH
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), nil
}

// listSources prints each of our packages' folder, which changes when a file is
// added, and its files.
const listSources = `{{if and .Module .Module.Main}}{{.Dir}}
{{$dir := .Dir}}{{range .GoFiles}}{{$dir}}/{{.}}
{{end}}{{range .CgoFiles}}{{$dir}}/{{.}}
{{end}}{{range .CFiles}}{{$dir}}/{{.}}
{{end}}{{range .HFiles}}{{$dir}}/{{.}}
{{end}}{{range .SFiles}}{{$dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$dir}}/{{.}}
{{end}}{{end}}`

var depfileEscapes = strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$")

// writeDepfile lists all that a product is made from, this program included.
func writeDepfile(depfile, product, pkg string, env []string) error {
	sources, err := goTool(env, "list", "-deps", "-buildvcs=false", "-f", listSources, pkg, "./packaging/kirin-build")
	if err != nil {
		return err
	}
	var rule []string
	for _, path := range slices.Concat([]string{product, headerPath, versionPath, "go.mod", "go.sum"}, sources) {
		if path, err = filepath.Abs(path); err != nil {
			return err
		}
		rule = append(rule, depfileEscapes.Replace(filepath.ToSlash(path)))
	}
	return os.WriteFile(depfile, []byte(rule[0]+": "+strings.Join(rule[1:], " \\\n ")+"\n"), 0o666)
}
