package packaging

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

// eachWindowsLink tests each Windows archive with the query for its DLL, and for libkirin.a.
func eachWindowsLink(t *testing.T, test func(t *testing.T, target, query string)) {
	t.Helper()
	for _, target := range []string{"windows-amd64", "windows-386"} {
		for name, query := range map[string]string{"shared": "--libs", "static": "--variable=static_libs"} {
			t.Run(target+"/"+name, func(t *testing.T) {
				if archives(t)[target] == "" {
					t.Skip("KIRIN_DIST has no archive for it")
				}
				test(t, target, query)
			})
		}
	}
}

// This needs no Wine, and so covers a target that the installed one cannot run.
func TestTargetsLinkForWindows(t *testing.T) {
	eachWindowsLink(t, func(t *testing.T, target, query string) {
		h, dir := buildHost(t, target), newProject(t, "")
		h.build(t, dir, query, "example.c", "png.c")
		needed := submatches(`DLL Name: (libkirin\S+)`, run(t, dir, h.triple+"-objdump", "-p", "program.exe"))
		assert.Equal(t, query == "--libs", len(needed) > 0, needed)
	})
}

func TestTargetsAnswerAFiberHighInItsPool(t *testing.T) {
	eachWindowsLink(t, func(t *testing.T, target, query string) {
		h, dir := newHost(t, target), t.TempDir()
		write(t, filepath.Join(dir, "Game.ini"), "[Game]\n")
		assert.Equal(t, "161", run(t, dir, h.build(t, dir, query, inCheckout(t, "packaging/testdata/fibers.c"))...))
	})
}
