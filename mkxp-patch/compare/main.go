// Command kirin-compare walks a route in a stock and a patched mkxp-z, without a
// display, compares their screenshots, and prints their timings side by side.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"strings"
	"time"

	"kirin/internal/dev/player"

	"github.com/spf13/pflag"
)

const usage = `Usage: kirin-compare --stock PLAYER --patched PLAYER [flags] GAME STEP...

A screenshot follows each step:
  3, 3:10,12     go to map 3, in the middle or at a cell
  left:5         walk five cells (also right, up, down)
  stand:60       let 60 frames pass
  tour           take screenshots of the whole map
  all, every:10  tour each optimized map, or each tenth
  busiest        go to the screen with the most tiles
  night          give the map the night's tone (Essentials)
  battle         let the AI fight a wild battle, with a screenshot every sixth frame (Essentials)
  menus          open the party, summary, bag, Pokédex and storage in the same way (Essentials)
  tile:827       put a tile on the map
  tileset:4      give the map another tileset
  reload         save and load
  minimap        shrink the map's tiles into a picture, which may need the whole image
  thread         draw a frame from another Ruby thread

The exit status is 0 if the pictures agree and Kirin never fell back.

`

type options struct {
	stock, patched, out string
	essentials, keep    bool
	set, stockSet       []string
	runs, tolerance     int
	timeout             time.Duration
}

func main() {
	var o options
	pflag.StringVar(&o.stock, "stock", "", "the stock player")
	pflag.StringVar(&o.patched, "patched", "", "the patched player")
	pflag.BoolVar(&o.essentials, "essentials", false, "run the game's own scripts (Essentials v19 to v21), not the native Tilemap")
	pflag.StringArrayVar(&o.set, "set", nil, "a setting of mkxp.json, as in maxTextureSize=4096")
	pflag.StringArrayVar(&o.stockSet, "stock-set", nil, "the same, for the stock player alone")
	pflag.IntVar(&o.runs, "runs", 1, "walk this many times in turn, and print medians")
	pflag.IntVar(&o.tolerance, "tolerance", 0, "let a channel differ by this much")
	pflag.StringVar(&o.out, "out", "", "a folder for the pictures that differ")
	pflag.BoolVar(&o.keep, "keep", false, "with --out, save every picture of the patched player")
	pflag.DurationVar(&o.timeout, "timeout", time.Hour, "give up after this long")
	pflag.Usage = func() { fmt.Fprint(os.Stderr, usage, pflag.CommandLine.FlagUsages()) }
	pflag.Parse()
	if o.stock == "" || o.patched == "" || o.runs < 1 || pflag.NArg() < 2 {
		pflag.Usage()
		os.Exit(2)
	}
	if err := compare(o, pflag.Arg(0), strings.Join(pflag.Args()[1:], " ")); err != nil {
		fmt.Fprintln(os.Stderr, "kirin-compare:", err)
		os.Exit(1)
	}
}

func parseSettings(pairs []string) (map[string]any, error) {
	settings := map[string]any{}
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			return nil, fmt.Errorf("setting %s: the value is not JSON: %w", pair, err)
		}
		settings[name] = value
	}
	return settings, nil
}

func compare(o options, game, route string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	home, err := os.MkdirTemp("", "kirin-compare-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)

	shared, err := parseSettings(o.set)
	stockOnly, stockErr := parseSettings(o.stockSet)
	patched, routeErr := player.Run{Player: o.patched, Game: game, Home: home, Settings: shared}.Walking(route, o.essentials)
	if err := errors.Join(err, stockErr, routeErr); err != nil {
		return err
	}
	stock := patched
	stock.Player, stock.Settings = o.stock, maps.Clone(shared)
	maps.Copy(stock.Settings, stockOnly)

	var reports [2]*player.Report
	for range o.runs {
		for side, run := range []player.Run{stock, patched} {
			report, err := run.Do(ctx)
			if err != nil {
				return err
			}
			if reports[side] == nil {
				reports[side] = report
			} else {
				reports[side].Add(report)
			}
		}
	}
	printFigures(reports[0], reports[1])
	return judge(o, reports[0], reports[1])
}
