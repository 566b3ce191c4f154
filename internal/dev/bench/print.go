package main

import (
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// A result is one line of a benchmark's output, named package/Benchmark/sub.
type result struct {
	name    string
	metrics map[string]float64
}

var (
	coreCount = regexp.MustCompile(`-\d+$`)
	units     = regexp.MustCompile(`\b(ns|ms|MiB|dB)\b`)
)

func parse(output string) []result {
	var results []result
	pkg := ""
	for line := range strings.Lines(output) {
		fields := strings.Fields(line)
		if len(fields) == 2 && fields[0] == "pkg:" {
			pkg = path.Base(fields[1])
		}
		if len(fields) < 4 || !strings.HasPrefix(line, "Benchmark") {
			continue
		}
		r := result{pkg + "/" + coreCount.ReplaceAllString(strings.TrimPrefix(fields[0], "Benchmark"), ""), map[string]float64{}}
		for i := 2; i+1 < len(fields); i += 2 {
			if value, err := strconv.ParseFloat(fields[i], 64); err == nil {
				r.metrics[fields[i+1]] = value
			}
		}
		results = append(results, r)
	}
	return results
}

type table struct {
	title string
	rows  []row
}

// A row stands for one line for each result whose whole name matches.
type row struct {
	benchmark string // a pattern, whose groups work can use as $1
	work      string
	metric    string // Kirin's; one of its words is its unit
	peer      string
	// peerMetric is the peer's figure; or, after "x ", its ratio to Kirin's.
	peerMetric string
}

func printTables(w io.Writer, tables []table, results []result) {
	for _, t := range tables {
		fmt.Fprintf(w, "## %s\n\n| work | Kirin | peer | | peer ÷ Kirin |\n| --- | --: | --- | --: | --: |\n", t.title)
		for _, row := range t.rows {
			pattern := regexp.MustCompile("^" + row.benchmark + "$")
			for _, r := range results {
				if _, measured := r.metrics[row.metric]; measured && pattern.MatchString(r.name) {
					fmt.Fprintf(w, "| %s | %s |\n", pattern.ReplaceAllString(r.name, row.work), row.cells(r))
				}
			}
		}
		fmt.Fprintln(w)
	}
}

func (row row) cells(r result) string {
	ours := r.metrics[row.metric]
	name, isRatio := strings.CutPrefix(row.peerMetric, "x ")
	theirs, measured := r.metrics[name]
	if isRatio {
		theirs *= ours
	}
	unit := units.FindString(row.metric)
	if !measured {
		return amount(ours, unit) + " | | |"
	}
	return fmt.Sprintf("%s | %s | %s | %s", amount(ours, unit), row.peer, amount(theirs, unit), round(theirs/ours))
}

func amount(value float64, unit string) string {
	larger := map[string]string{"ns": "µs", "µs": "ms", "ms": "s"}
	for value >= 1000 && larger[unit] != "" {
		value, unit = value/1000, larger[unit]
	}
	return strings.TrimSpace(round(value) + " " + unit)
}

// round keeps about three digits.
func round(value float64) string {
	decimals := 2
	if value >= 100 {
		decimals = 0
	} else if value >= 10 {
		decimals = 1
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}
