// This command writes the demo game into a new folder.
package main

import (
	"flag"
	"fmt"
	"os"

	"kirin/internal/dev/demogame"
)

func main() {
	var options demogame.Options
	flag.Uint64Var(&options.Seed, "seed", 0, "seed of the art and the maps")
	flag.IntVar(&options.TilesetHeight, "height", 20000, "height of each tileset, in pixels")
	flag.IntVar(&options.Maps, "maps", 4, "number of maps")
	flag.IntVar(&options.Tilesets, "tilesets", 1, "number of tilesets")
	flag.Parse()
	if flag.NArg() != 1 || min(options.TilesetHeight, options.Maps, options.Tilesets) < 1 {
		fmt.Fprintln(os.Stderr, "usage: demogame [options] NEW_FOLDER")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := demogame.Write(flag.Arg(0), options); err != nil {
		fmt.Fprintln(os.Stderr, "demogame:", err)
		os.Exit(1)
	}
}
