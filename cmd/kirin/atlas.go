package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"strconv"

	"github.com/spf13/cobra"

	"kirin/engine"
)

type atlasResult struct {
	Map     int           `json:"map"`
	Image   string        `json:"image"`
	Variant string        `json:"variant"`
	File    string        `json:"file"`
	Width   int           `json:"width"`
	Height  int           `json:"height"`
	Slots   map[int32]int `json:"slots"`
}

func atlasCommand() *cobra.Command {
	var (
		mapID  decimal
		out    string
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "atlas GAME --map N --out F.png",
		Short:   "Save a map's atlas as a PNG",
		Long:    "Saves the atlas that the player loads for a map of an optimized game, eight slots a row.",
		Example: "  kirin atlas MyGame --map 2 --out map2.png --json",
		Args:    needs(1, 1),
	}
	cmd.Flags().Var(&mapID, "map", "the map's id")
	cmd.Flags().StringVar(&out, "out", "", "the PNG `FILE` to write")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each tile id's slot as JSON")
	for _, name := range []string{"map", "out"} {
		_ = cmd.MarkFlagRequired(name) // fails only for a flag that does not exist
	}
	return onGame(cmd, func(cmd *cobra.Command, game *engine.Game, _ []string) error {
		atlas, err := game.CurrentAtlas(int(mapID))
		if err != nil {
			return err
		}
		v, width, height := atlas.Variant, atlas.Width, atlas.Height
		if err := savePNG(game, out, &image.NRGBA{Pix: atlas.Data, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}); err != nil {
			return err
		}
		if !asJSON {
			fmt.Fprintf(cmd.OutOrStdout(), "Saved %s: %dx%d, %s of %s.\n",
				plain(out), width, height, count(v.Len(), "tile"), plain(v.Tileset.Path))
			return nil
		}
		result := atlasResult{
			Map: int(mapID), Image: v.Tileset.Path, Variant: hex.EncodeToString(v.Signature[:]),
			File: v.File().Path, Width: width, Height: height, Slots: map[int32]int{},
		}
		for slot, id := range v.Tiles() {
			result.Slots[id] = slot
		}
		return printJSON(cmd, result)
	})
}

// A decimal is a flag's number. The usual integer flag would take 010, as in
// Map010.rxdata, for octal.
type decimal int

func (d *decimal) String() string { return strconv.Itoa(int(*d)) }
func (d *decimal) Type() string   { return "N" }

func (d *decimal) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return errors.New("not a map's id")
	}
	*d = decimal(n)
	return nil
}
