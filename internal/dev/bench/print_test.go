package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTables(t *testing.T) {
	var out strings.Builder
	printTables(&out, []table{{"Title", []row{
		{`b/Load/(\d+)`, "Load $1", "load-ns", "peer", "peer-ns"},
		{`b/Load/20`, "By ratio", "load-ns", "peer", "x ratio"},
		{`b/Skipped`, "Never", "load-ns", "peer", "peer-ns"},
	}}}, parse("pkg: a/b\nBenchmarkLoad/10-2 \t 3\t 50 load-ns\nBenchmarkLoad/20-2 3 2500 load-ns 5000000 peer-ns 1.5 ratio\nPASS\n"))
	require.Equal(t, []string{
		"| Load 10 | 50.0 ns | | | |",
		"| Load 20 | 2.50 µs | peer | 5.00 ms | 2000 |",
		"| By ratio | 2.50 µs | peer | 3.75 µs | 1.50 |",
	}, strings.Split(strings.TrimSpace(out.String()), "\n")[4:])
}
