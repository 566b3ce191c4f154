package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"kirin/internal/dev/player"
)

// A longer route has its maps' figures pooled.
const maxRows = 60

func printFigures(stock, patched *player.Report) {
	if len(stock.Names) > maxRows {
		stock, patched = pooled(stock), pooled(patched)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "median\tstock\tpatched\tratio")
	for _, name := range stock.Names {
		a, b := stock.Median(name), patched.Median(name)
		ratio := "-"
		if b > 0 {
			ratio = fmt.Sprintf("%.2f", a/b)
		}
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%s\n", name, a, b, ratio)
	}
	for _, name := range slices.Sorted(maps.Keys(patched.Notes)) {
		fmt.Fprintf(table, "%s\t\t%s\n", name, patched.Notes[name])
	}
	table.Flush()
}

func pooled(r *player.Report) *player.Report {
	all := &player.Report{Figures: map[string][]float64{}}
	for _, name := range r.Names {
		kind := strings.TrimSpace(name[strings.LastIndex(name, ": ")+1:])
		all.Add(&player.Report{Names: []string{kind}, Figures: map[string][]float64{kind: r.Figures[name]}, Notes: r.Notes})
	}
	return all
}

func judge(o options, stock, patched *player.Report) error {
	differences, err := player.Compare(stock, patched)
	if err != nil {
		return err
	}
	identical := len(stock.Shots) - len(differences)
	differences = slices.DeleteFunc(differences, func(d player.Difference) bool { return d.Worst <= o.tolerance })
	for _, d := range differences {
		fmt.Println(d)
		if o.out != "" {
			err = errors.Join(err, save(o.out, d.A, "stock"), save(o.out, d.B, "patched"))
		}
	}
	if o.keep && o.out != "" {
		for _, shot := range patched.Shots {
			err = errors.Join(err, save(o.out, shot, "patched"))
		}
	}
	fmt.Printf("%d screenshots: %d identical, %d differ by more than %d\n", len(stock.Shots), identical, len(differences), o.tolerance)
	if len(differences) > 0 {
		err = errors.Join(err, errors.New("the pictures differ"))
	}
	if count := patched.Notes["fallbacks"]; count != "" && count != "0" {
		err = errors.Join(err, errors.New("the patched player fell back"))
	}
	return err
}

func save(dir string, shot player.Shot, side string) error {
	var file bytes.Buffer
	if err := errors.Join(os.MkdirAll(dir, 0o777), png.Encode(&file, shot.Image())); err != nil {
		return err
	}
	name := strings.NewReplacer(" ", "-", ":", "-").Replace(shot.Name) + "." + side + ".png"
	return os.WriteFile(filepath.Join(dir, name), file.Bytes(), 0o666)
}
