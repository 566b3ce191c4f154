package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"kirin/engine"
	"kirin/engine/gpu"
	"kirin/tilesets"
	"kirin/tilesets/optimizer"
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
			if result.Problems, err = verifyOnGPU(out, game, device); err != nil {
				return err
			}
		}
		printProblems(out, "", result.Problems)
		if n := len(result.Problems); n > 0 {
			return fmt.Errorf("%s; '%s' mends files that are damaged or stale", count(n, "problem"), mendingCommand(game))
		}
		fmt.Fprintf(out, "All is sound: %s, %s, %s.\n",
			count(result.Maps, "map"), count(result.Variants, "variant"), count(result.Tilesets, "tileset"))
		return nil
	})
}

// mendingCommand returns the command that optimizes again in the game's encoding.
func mendingCommand(game *engine.Game) string {
	index, err := tilesets.Open(game.Index.FS())
	if err == nil && len(index.Tilesets()) > 0 && index.Tilesets()[0].Encoding == tilesets.ASTC {
		return "kirin optimize --encoding astc"
	}
	return "kirin optimize"
}

func printGPU(out io.Writer, info gpu.Info) {
	support := "yes"
	if !info.ASTC {
		support = "no, so ASTC atlases are decoded first, as in the player"
	}
	fmt.Fprintf(out, "GPU: %s, OpenGL %s\nGL_MAX_TEXTURE_SIZE: %d\nASTC: %s\n", info.Renderer, info.Version, info.MaxTextureSize, support)
}

func verifyOnGPU(out io.Writer, game *engine.Game, device *gpu.Context) ([]optimizer.Problem, error) {
	index, err := tilesets.Open(game.Index.FS())
	if err != nil {
		return nil, err
	}
	var problems []optimizer.Problem
	variants := index.Variants()
	for _, v := range variants {
		if err := roundTrip(device, v); err != nil {
			problems = append(problems, optimizer.Problem{File: tilesets.Dir + "/" + v.FileName(), Reason: err.Error()})
		}
	}
	fmt.Fprintf(out, "Read back as uploaded: %d of %s.\n", len(variants)-len(problems), count(len(variants), "variant"))
	return problems, nil
}

// roundTrip passes a variant's atlas through the GPU. One that is taller than a
// texture may be goes in pieces.
func roundTrip(device *gpu.Context, v *tilesets.Variant) error {
	want, err := v.Atlas(tilesets.RGBA)
	if err != nil {
		return err
	}
	form, texture, upload, tolerance := tilesets.RGBA, want, device.RoundTripRGBA, 0
	if v.Tileset.Encoding == tilesets.ASTC && device.Info().ASTC {
		// ASTC's decode modes round differently.
		form, upload, tolerance = tilesets.Blocks, device.RoundTripASTC, 1
		if texture, err = v.Atlas(form); err != nil {
			return err
		}
	}
	rowSize := tilesets.Columns * form.TileBytes()
	for piece := range slices.Chunk(texture, max(1, device.Info().MaxTextureSize/tilesets.TileSize)*rowSize) {
		got, err := upload(piece, tilesets.Width, len(piece)/rowSize*tilesets.TileSize)
		if err != nil {
			return err
		}
		for i, value := range got {
			if difference := int(value) - int(want[i]); difference < -tolerance || difference > tolerance {
				return errors.New("the GPU gave back other pixels")
			}
		}
		want = want[len(got):]
	}
	return nil
}
