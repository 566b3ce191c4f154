package main

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kirin/engine"
)

func resolveCommand() *cobra.Command {
	return onGame(&cobra.Command{
		Use:   "resolve GAME NAME...",
		Short: "Show which file the player opens for a name",
		Long: `Prints a line for each name: the best file's path inside its mount, as really
spelled, or an empty line if there is none. Fails if any name finds nothing.`,
		Example: "  kirin resolve MyGame graphics/titles/TITLE 'Audio\\BGM\\Route 1'",
		Args:    needs(2, -1),
	}, func(cmd *cobra.Command, game *engine.Game, names []string) (err error) {
		out := bufio.NewWriter(cmd.OutOrStdout())
		defer out.Flush()
		for _, name := range names {
			if path, ok := game.Resolve(name); ok {
				fmt.Fprintln(out, pathLine(path))
			} else {
				fmt.Fprintln(out)
				fmt.Fprintf(cmd.ErrOrStderr(), "kirin: %s: not found\n", plain(name))
				err = errReported
			}
		}
		return err
	})
}

func lsCommand() *cobra.Command {
	var classify, long bool
	cmd := &cobra.Command{
		Use:     "ls GAME [DIR]",
		Short:   "List a folder with every mount merged",
		Example: "  kirin ls MyGame graphics/tilesets --rtp ~/RTP/Standard",
		Args:    needs(1, 2),
	}
	cmd.Flags().BoolVarP(&classify, "classify", "F", false, "put a slash after each folder")
	cmd.Flags().BoolVarP(&long, "long", "l", false, "put the size in bytes and the time of modification before each name")
	return onGame(cmd, func(cmd *cobra.Command, game *engine.Game, args []string) error {
		dir := "."
		if len(args) > 0 {
			dir = args[0]
		}
		entries, ok := game.List(dir, long)
		if !ok {
			return fmt.Errorf("%s: no such folder in the game", dir)
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		for _, entry := range entries {
			if long {
				fmt.Fprint(out, sizeAndTime(entry))
			}
			if classify && entry.IsDir() {
				entry.Name += "/"
			}
			fmt.Fprintln(out, pathLine(entry.Name))
		}
		return out.Flush()
	})
}

// sizeAndTime has a dash for a folder's, and for the time that an RGSSAD archive lacks.
func sizeAndTime(entry engine.Entry) string {
	size, modified := "-", "-"
	if !entry.IsDir() {
		size = strconv.FormatInt(entry.Size, 10)
		if !entry.ModTime.IsZero() {
			modified = entry.ModTime.Format(time.DateTime)
		}
	}
	return fmt.Sprintf("%10s  %-19s  ", size, modified)
}

// pathLine leaves a path's bytes as they are, for scripts, unless it holds a
// control character, which could forge a line or command a terminal.
func pathLine(path string) string {
	if strings.ContainsFunc(path, func(r rune) bool { return r < ' ' }) {
		return plain(path)
	}
	return path
}
