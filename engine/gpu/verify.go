package gpu

import (
	"errors"
	"slices"

	"kirin/tilesets"
)

// Check passes a variant's atlas through the GPU, and compares what comes back. One
// that is taller than a texture may be goes in pieces.
func (c *Context) Check(v *tilesets.Variant) error {
	decoded, err := v.Atlas(tilesets.RGBA)
	if err != nil {
		return err
	}
	form, texture, upload, tolerance := tilesets.RGBA, decoded, c.RoundTripRGBA, 0
	if v.Tileset.Encoding == tilesets.ASTC && c.Info().ASTC {
		// ASTC's decode modes round differently.
		form, upload, tolerance = tilesets.Blocks, c.RoundTripASTC, 1
		if texture, err = v.Atlas(form); err != nil {
			return err
		}
	}
	want, rowSize := decoded.Data, texture.Columns()*form.TileBytes()
	for piece := range slices.Chunk(texture.Data, max(1, c.Info().MaxTextureSize/tilesets.TileSize)*rowSize) {
		got, err := upload(piece, texture.Width, len(piece)/rowSize*tilesets.TileSize)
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
