package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"kirin/engine"
	"kirin/engine/gpu"
)

func verifyCommand() *cobra.Command {
	var onGPU bool
	cmd := &cobra.Command{
		Use:   "verify GAME",
		Short: "Check every atlas against the maps and the original images",
		Long: `Decodes everything that optimize wrote, and compares it with the maps and the
original images. Names each file that is damaged or stale.`,
		Example: `  kirin verify MyGame
  kirin verify MyGame --gpu`,
		Args: needs(1, 1),
	}
	cmd.Flags().BoolVar(&onGPU, "gpu", false, "also upload every atlas to the GPU, read it back and compare")
	return onGame(cmd, func(cmd *cobra.Command, game *engine.Game, _ []string) (err error) {
		out := cmd.OutOrStdout()
		var device *gpu.Context
		if onGPU {
			if device, err = gpu.Open(); err != nil {
				return err
			}
			defer device.Close()
			printGPU(out, device.Info())
		}
		result, err := game.Verify(cmd.Context())
		if err != nil {
			return err
		}
		if device != nil && len(result.Problems) == 0 {
			result.Problems = verifyOnGPU(out, game, device)
		}
		printProblems(out, "", result.Problems)
		if n := len(result.Problems); n > 0 {
			return fmt.Errorf("%s; 'kirin optimize' mends files that are damaged or stale", count(n, "problem"))
		}
		fmt.Fprintf(out, "All is sound: %s, %s, %s.\n",
			count(result.Maps, "map"), count(result.Variants, "variant"), count(result.Tilesets, "tileset"))
		return nil
	})
}

func printGPU(out io.Writer, info gpu.Info) {
	support := "yes"
	if !info.ASTC {
		support = "no, so ASTC atlases are decoded first, as in the player"
	}
	fmt.Fprintf(out, "GPU: %s, OpenGL %s\nGL_MAX_TEXTURE_SIZE: %d\nASTC: %s\n", info.Renderer, info.Version, info.MaxTextureSize, support)
}

func verifyOnGPU(out io.Writer, game *engine.Game, device *gpu.Context) (problems []engine.Problem) {
	variants := game.Variants()
	for _, v := range variants {
		if err := device.Check(v); err != nil {
			problems = append(problems, engine.Problem{File: v.File().Path, Reason: err.Error()})
		}
	}
	fmt.Fprintf(out, "Read back as uploaded: %d of %s.\n", len(variants)-len(problems), count(len(variants), "variant"))
	return problems
}
