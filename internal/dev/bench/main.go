// Command bench runs the benchmarks that docs/benchmarks.md reports, and prints its
// tables. Each benchmark times Kirin and its peer in one run; one that lacks a game or
// a player skips, and its rows are left out. Given a file of the benchmarks' output,
// which a run writes to standard error, it only prints the tables.
package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
)

var runs = []struct{ pkg, pattern, benchtime string }{
	{"./pathindex", "^Benchmark(APK|FUSE)?Start$", "20x"},
	{"./capi", ".", "3x"},
	{"./mkxp-patch/playertest/files", ".", "3x"},
	{"./mkxp-patch/playertest/tiles", "^Benchmark(Transfer|Unoptimized|Tilemap|Blits|Ordinary)$", "8x"},
	{"./mkxp-patch/playertest/tiles", "^Benchmark(Frames|Images)$", "4x"},
	{"./mkxp-patch/playertest/tiles", "^BenchmarkOther", "3x"},
	{"./cmd/kirin", "^BenchmarkOptimize$", "15x"},
	{"./tilesets/astc", "^BenchmarkEncode$", "1x"},
}

func main() {
	output, err := benchmarkOutput(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	printTables(os.Stdout, tables, parse(string(output)))
}

func benchmarkOutput(args []string) ([]byte, error) {
	if len(args) > 0 {
		return os.ReadFile(args[0])
	}
	var output bytes.Buffer
	for _, run := range runs {
		cmd := exec.Command("go", "test", run.pkg, "-run=^$", "-bench="+run.pattern, "-benchtime="+run.benchtime, "-timeout=1h")
		cmd.Stdout, cmd.Stderr = io.MultiWriter(&output, os.Stderr), os.Stderr
		if err := cmd.Run(); err != nil {
			return nil, fmt.Errorf("%s: %w", run.pkg, err)
		}
	}
	return output.Bytes(), nil
}
