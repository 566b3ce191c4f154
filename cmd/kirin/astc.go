package main

import (
	"fmt"
	"os"

	"kirin/engine"

	"github.com/spf13/cobra"
)

func astcCommand() *cobra.Command {
	var measure bool
	cmd := &cobra.Command{
		Use:     "astc IN.png OUT.astc",
		Short:   "Encode an image as ASTC 4x4, for other tools to check",
		Example: "  kirin astc Outside.png Outside.astc --quality",
		Args:    needs(2, 2),
	}
	cmd.Flags().BoolVar(&measure, "quality", false, "also decode the result, and print how close it is")
	cmd.RunE = action(func(cmd *cobra.Command, args []string) error {
		in, out := args[0], args[1]
		if sameFile(in, out) {
			return fmt.Errorf("%s is both the input and the output", in)
		}
		if engine.IsImage(out) { // as after `kirin astc *.png`
			return fmt.Errorf("%s is an image, which the output would replace", out)
		}
		file, err := engine.EncodeASTC(cmd.Context(), in, measure)
		if err == nil {
			err = os.WriteFile(out, file.Bytes, 0o666)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Saved %s: %dx%d, %s.\n", plain(out), file.Width, file.Height, byteSize(int64(len(file.Bytes))))
		if measure {
			fmt.Fprintf(cmd.OutOrStdout(), "Quality: %s.\n", quality(file.Quality.PSNR(), file.Quality.WorstError()))
		}
		return nil
	})
	return cmd
}
