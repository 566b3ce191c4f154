package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"kirin/engine"
)

func inspectCommand() *cobra.Command {
	var (
		asJSON       bool
		tileset, out string
	)
	cmd := &cobra.Command{
		Use:   "inspect GAME",
		Short: "Show what the maps use, and what to fix",
		Long: `Lists the tilesets in use and which GPUs they are too tall for, tile ids past an
image's end, missing tilesets, unreadable maps, stale output, an RTP that is not
mounted, and names that collide or are not UTF-8. Each finding has its cause and
its remedy. Changes nothing in the game.`,
		Example: `  kirin inspect MyGame
  kirin inspect MyGame --json
  kirin inspect MyGame --tileset Outside --out unused.png`,
		Args: needs(1, 1),
		PreRunE: func(*cobra.Command, []string) error {
			if (tileset == "") != (out == "") {
				return errors.New("--tileset and --out go together")
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print everything, each map's tiles included, as JSON")
	cmd.Flags().StringVar(&tileset, "tileset", "", "save a picture of the tileset image `NAME` with its unused tiles dimmed")
	cmd.Flags().StringVar(&out, "out", "", "the PNG `FILE` for --tileset")
	return onGame(cmd, func(cmd *cobra.Command, game *engine.Game, _ []string) error {
		if tileset != "" {
			usage, err := game.Usage(cmd.Context(), tileset)
			if err == nil {
				err = savePNG(game, out, usage)
			}
			if err != nil {
				return err
			}
			if !asJSON {
				fmt.Fprintf(cmd.OutOrStdout(), "Saved %s.\n", plain(out))
				return nil
			}
		}
		result, err := game.Inspect(cmd.Context())
		if err != nil {
			return err
		}
		if asJSON {
			return printJSON(cmd, result)
		}
		printInspection(cmd.OutOrStdout(), result)
		return nil
	})
}

func printInspection(w io.Writer, result *engine.Inspection) {
	fmt.Fprintf(w, "%s on %s. Optimized files: %s.\n\n",
		count(len(result.Maps), "map"), count(len(result.Tilesets), "tileset"), result.Status)

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "size\tmaps\ttiles\tused\ttaller than\t  tileset")
	for _, t := range result.Tilesets {
		exceeds, note := "-", ""
		if t.Exceeds > 0 {
			exceeds = fmt.Sprint(t.Exceeds)
		}
		if t.Optimized {
			note = " (optimized)"
		}
		fmt.Fprintf(table, "%dx%d\t%d\t%d\t%d\t%s\t  %s%s\n", t.Width, t.Height, t.Maps, t.Tiles, t.TilesUsed, exceeds, plain(t.Path), note)
	}
	table.Flush()

	if len(result.Findings) == 0 {
		fmt.Fprintln(w, "\nNothing to fix.")
		return
	}
	fmt.Fprintln(w, "\nTo fix:")
	for _, f := range result.Findings {
		fmt.Fprintf(w, "  %s: %s\n    Remedy: %s.\n", plain(f.File), plain(f.Cause), f.Remedy)
	}
}
