package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"kirin/engine"
)

func optimizeCommand() *cobra.Command {
	var (
		options  engine.OptimizeOptions
		encoding string
		asJSON   bool
	)
	cmd := &cobra.Command{
		Use:   "optimize GAME",
		Short: "Give each map a compact atlas",
		Long: `Writes ` + engine.OutputDir + `: an atlas for each map whose tileset is
256 pixels wide and over 4,096 tall. Maps and images are never changed. A rerun
redoes only what has changed or is damaged.`,
		Example: `  kirin optimize MyGame
  kirin optimize MyGame --encoding astc --rtp ~/RTP/Standard
  kirin optimize MyGame --out MyGame/Patches/1.1`,
		Args: needs(1, 1),
		PreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			if options.KeepEncoding = !cmd.Flags().Changed("encoding"); !options.KeepEncoding {
				options.Encoding, err = engine.ParseEncoding(encoding)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&encoding, "encoding", "", "exact, or astc: lossy, in a quarter of the GPU memory (default: as stored, or exact)")
	cmd.Flags().BoolVar(&options.Force, "force", false, "overwrite an index.kgi that another program wrote")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	return onOutput(cmd, func(cmd *cobra.Command, game *engine.Game, _ []string) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		bar := newProgressBar(cmd.ErrOrStderr())
		options.Progress = bar.show
		report, err := inTurn(ctx, cmd, func() (*engine.Report, error) { return game.Optimize(ctx, options) })
		bar.erase()
		if err != nil {
			return err
		}
		printProblems(cmd.ErrOrStderr(), "kirin: skipped ", report.Skipped)
		printProblems(cmd.ErrOrStderr(), "kirin: warning: ", report.Warnings)
		if asJSON {
			return printJSON(cmd, report)
		}
		printReport(cmd.OutOrStdout(), report)
		return nil
	})
}

// inTurn calls try again for as long as another run holds the game.
func inTurn[T any](ctx context.Context, cmd *cobra.Command, try func() (T, error)) (T, error) {
	for told := false; ; told = true {
		result, err := try()
		if !errors.Is(err, engine.ErrBusy) {
			return result, err
		}
		if !told {
			fmt.Fprintf(cmd.ErrOrStderr(), "kirin: %v; waiting for it\n", err)
		}
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func printReport(w io.Writer, r *engine.Report) {
	if len(r.Tilesets) == 0 {
		fmt.Fprintf(w, "Nothing to optimize: none of %s uses a readable tileset 256 pixels wide and over 4,096 tall.\n", count(r.Maps, "map"))
	} else {
		fmt.Fprintf(w, "Optimized %d of %s: %s of %s, encoded as %s.\n\n",
			r.MapsOptimized, count(r.Maps, "map"), count(r.Variants, "variant"), count(len(r.Tilesets), "tileset"), r.Encoding)
		printSavings(w, r)
	}
	if r.Folder != "" {
		fmt.Fprintf(w, "Files:  %d written, %d kept, %d removed, in %s\n", r.FilesWritten, r.FilesKept, r.FilesRemoved, plain(r.Folder))
	}
	if n := len(r.SmallTilesets); n > 0 {
		fmt.Fprintf(w, "Left alone: %s of up to 4,096 pixels.\n", count(n, "tileset"))
	}
	if n := len(r.Skipped); n > 0 {
		fmt.Fprintf(w, "Skipped: %s, which the player loads as before.\n", count(n, "file"))
	}
}

func printSavings(w io.Writer, r *engine.Report) {
	before, after, disk := r.LargestLeftBytes, r.LargestLeftBytes, int64(0)
	// Names come last, since their width on a terminal is unknown.
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "height\tmaps\tin memory\tmedian atlas\tlargest atlas\t  tileset")
	for _, t := range r.Tilesets {
		fmt.Fprintf(table, "%d\t%d\t%s\t%s\t%s\t  %s", t.Height, t.Maps,
			byteSize(t.ImageBytes), byteSize(t.MedianAtlasBytes), byteSize(t.LargestAtlasBytes), plain(path.Base(t.Path)))
		if r.Encoding != "exact" {
			fmt.Fprintf(table, " (%s)", quality(t.PSNR, t.WorstError))
		}
		fmt.Fprintln(table)
		before, after, disk = max(before, t.ImageBytes), max(after, t.LargestAtlasBytes), disk+t.FileBytes
	}
	table.Flush()
	fmt.Fprintf(w, "\nMemory: up to %s for a map's tileset before, up to %s after.\n", byteSize(before), byteSize(after))
	fmt.Fprintf(w, "Disk:   %s of images before, %s after, since the images stay.\n", byteSize(disk), byteSize(disk+r.DiskBytes))
}

func cleanCommand() *cobra.Command {
	return onOutput(&cobra.Command{
		Use:     "clean GAME",
		Short:   "Remove what optimize wrote, and nothing else",
		Example: "  kirin clean MyGame",
		Args:    needs(1, 1),
	}, func(cmd *cobra.Command, game *engine.Game, _ []string) error {
		removed, err := inTurn(cmd.Context(), cmd, game.Clean)
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "Removed %s.\n", count(removed, "file"))
		}
		return err
	})
}
