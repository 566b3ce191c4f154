package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"kirin/engine"
)

func cacheCommand() *cobra.Command {
	var asJSON, empty bool
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show or clear the images and indexes that players have cached",
		Args:  needs(0, 0),
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			dir := engine.CacheDir(engine.UserCacheDir())
			if dir == "" {
				return errors.New("this user has no cache folder")
			}
			usage, verb := dir.Usage(), "holds"
			if empty {
				if err := dir.Clear(); err != nil {
					return err
				}
				verb = "no longer holds"
			}
			if asJSON {
				return printJSON(cmd, usage)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s %s %s (%s) and %s (%s).\n", plain(usage.Folder), verb,
				count(usage.Images, "image"), byteSize(usage.ImageBytes), count(usage.Indexes, "index file"), byteSize(usage.IndexBytes))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&empty, "clear", false, "remove them; games make them again as they are played")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
