package bridgetest

import (
	"fmt"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"kirin/internal/dev/testenv"
	"kirin/internal/dev/testtree"
)

// preprocessed returns what the compiler makes of a file of the bridge, or its complaints.
func preprocessed(t *testing.T, file string, flags ...string) string {
	arguments := slices.Concat([]string{"-E", "-DMKXPZ_KIRIN", "-I../../include", "-xc++", "../bridge/" + file}, flags)
	output, _ := exec.Command(testenv.Program(t, "c++"), arguments...).CombinedOutput()
	return string(output)
}

func TestOlderRubies(t *testing.T) {
	const wraps, goesWithout, stops = "installAll(", "this Ruby is older than 2.7", "Kirin needs Ruby 2.3 or later"
	for version, want := range map[int]string{10901: stops, 20200: stops, 20300: goesWithout, 20600: goesWithout, 20700: wraps} {
		headers := testtree.Fill(t, t.TempDir(), []string{"ruby/version.h"}, func(int) []byte {
			return fmt.Appendln(nil, "#define RUBY_API_VERSION_CODE", version)
		})
		output := preprocessed(t, "ruby_files.cpp", append(testenv.LibraryFlags(t, "ruby"), "-I"+headers)...)
		assert.Contains(t, output, want, version)
	}
}

func TestWithoutSDL2(t *testing.T) {
	assert.Contains(t, preprocessed(t, "hooks.h"), "Kirin needs SDL2")
}
