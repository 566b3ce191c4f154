package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"kirin/engine"
)

type gameAction func(cmd *cobra.Command, game *engine.Game, args []string) error

// onGame makes cmd open the game that its first argument names, and then call do
// with the other arguments.
func onGame(cmd *cobra.Command, do gameAction) *cobra.Command {
	return onGameWith(cmd, new(engine.FolderOptions), do)
}

// onOutput is onGame for a command that changes the optimized files, which may lie in a patch.
func onOutput(cmd *cobra.Command, do gameAction) *cobra.Command {
	var options engine.FolderOptions
	cmd.Flags().StringVar(&options.Out, "out", "", "work in the patch folder `DIR`, and leave the game's folder as it is")
	return onGameWith(cmd, &options, do)
}

func onGameWith(cmd *cobra.Command, options *engine.FolderOptions, do gameAction) *cobra.Command {
	cmd.Flags().StringArrayVar(&options.Patches, "patch", nil, "mount `DIR` above the game; repeatable, the first wins")
	cmd.Flags().StringArrayVar(&options.RTPs, "rtp", nil, "mount `DIR` below the game; repeatable, the first wins")
	cmd.RunE = action(func(cmd *cobra.Command, args []string) error {
		options.Dir = args[0]
		options.Log = func(message string) { fmt.Fprintln(cmd.ErrOrStderr(), "kirin: warning:", plain(message)) }
		options.CacheDir = engine.UserCacheDir()
		game, err := engine.OpenFolder(*options)
		if err != nil {
			return err
		}
		defer game.Close()
		err = do(cmd, game, args[1:])
		if errors.Is(err, engine.ErrNotGame) {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return err
	})
	return cmd
}
