// Kirin optimizes the maps of RPG Maker XP games, and shows how the player finds
// their files. docs/command-line.md is the manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// version is set for a release with -ldflags "-X main.version=1.2.3".
var version string

func main() {
	debug.SetGCPercent(400) // a run is short, and its heap is small
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// A failure is an error from a command that was used correctly. Any other error
// is wrong usage.
type failure struct{ error }

// errReported fails a command that has already said why.
var errReported = errors.New("failed")

// action makes a command's RunE.
func action(do func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := do(cmd, args); err != nil {
			return failure{err}
		}
		return nil
	}
}

// needs accepts from least to most arguments; most is -1 for any number.
func needs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: kirin %s", cmd.Use)
		}
		return nil
	}
}

func run(args []string, stdout, stderr io.Writer) int {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use: "kirin",
		Long: `Kirin gives each map of an RPG Maker XP game a compact atlas in place of a giant
tileset, and shows how the player finds the game's files.

GAME is a game's folder. It is mounted as the player mounts it.
Exit status: 0 done, 1 failed or not found, 2 wrong usage.`,
		Example: `  kirin inspect MyGame
  kirin optimize MyGame
  kirin resolve MyGame graphics/titles/title`,
		Version:           buildVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	root.AddCommand(optimizeCommand(), verifyCommand(), inspectCommand(), atlasCommand(), cleanCommand(),
		resolveCommand(), lsCommand(), cacheCommand(), astcCommand())
	if len(args) == 0 {
		root.SetOut(stderr)
		_ = root.Help() // there is nowhere left to report a failure
		return exitUsage
	}
	out := &resultWriter{Writer: stdout}
	root.SetOut(out)
	root.SetErr(stderr)
	root.SetArgs(args)

	cmd, err := root.ExecuteC()
	if err == nil && out.err != nil {
		err = failure{out.err}
	}
	var failed failure
	switch {
	case err == nil:
		return exitDone
	case !errors.As(err, &failed):
		fmt.Fprintf(stderr, "kirin: %v\nSee '%s --help'.\n", err, cmd.CommandPath())
		return exitUsage
	case errors.Is(failed.error, context.Canceled):
		fmt.Fprintln(stderr, "kirin: interrupted; the game is as it was")
	case !errors.Is(failed.error, errReported):
		fmt.Fprintln(stderr, "kirin:", plain(err.Error()))
	}
	return exitFailed
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
