//go:build cgo && linux

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/engine"
	"kirin/internal/dev/testenv"
)

const header = "../include/kirin.h"

// These hosts hold the library to the words of the header.
func TestContract(t *testing.T) {
	for _, name := range []string{"library", "names", "paths", "tiles", "images", "buffers", "fork", "stacks", "waits"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			plain.host(t, name).run(t, smallStage(t))
		})
	}
}

func TestOptimize(t *testing.T) {
	t.Parallel()
	decoder := json.NewDecoder(strings.NewReader(plain.host(t, "optimize").run(t, smallStage(t))))
	decoder.DisallowUnknownFields()
	var report engine.Report
	require.NoError(t, decoder.Decode(&report))
	assert.Equal(t, 4, report.Maps)
}

func TestEveryFunctionRefusesMisuse(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(header)
	require.NoError(t, err)
	var declared []string
	for _, match := range regexp.MustCompile(`KIRIN_API kirin_status (\w+)`).FindAllStringSubmatch(string(text), -1) {
		declared = append(declared, match[1])
	}
	tried := strings.Fields(plain.host(t, "misuse").run(t, smallStage(t)))
	assert.ElementsMatch(t, declared, tried, "testdata/shared/calls.c must have every function")
}

func TestNothingLeaks(t *testing.T) {
	t.Parallel()
	// An open game holds some 20 KiB at the least; a thread that the runtime adds, about 4.
	assert.Less(t, plain.host(t, "leaks").figures(t, smallStage(t))["bytes-a-cycle"], 2048.0)
}

func TestHeaderStandsAlone(t *testing.T) {
	strict := slices.Concat(warnings, []string{"-Wshadow", "-Wconversion", "-fsyntax-only"})
	check := func(t *testing.T, command ...string) {
		output, err := exec.Command(command[0], slices.Concat(command[1:], strict, []string{header})...).CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	t.Run("C99", func(t *testing.T) {
		cc, err := compiler()
		require.NoError(t, err)
		check(t, slices.Concat(cc, []string{"-std=c99", "-Wstrict-prototypes", "-xc"})...)
	})
	t.Run("C++14", func(t *testing.T) { check(t, testenv.Program(t, "c++"), "-std=c++14", "-xc++") })
}
