package tilesets

import "kirin/tilesets/grid"

// An Atlas is a variant as one picture, eight tiles to a row.
type Atlas struct {
	grid.Size
	// Data is rows of pixels or of ASTC blocks. Slots after the last tile are transparent.
	Data []byte
}

// AtlasSize returns the size of an atlas of count tiles. With none it is one row.
func AtlasSize(count int) grid.Size {
	return grid.Size{Width: Width, Height: max(1, (count+Columns-1)/Columns) * TileSize}
}

// Atlas reads the variant.
func (v *Variant) Atlas(form Form) (Atlas, error) {
	tiles := make([]byte, v.Len()*form.TileBytes())
	if err := v.File().Decode(tiles, form); err != nil {
		return Atlas{}, err
	}
	return Atlas{AtlasSize(v.Len()), arrange(tiles, form)}, nil
}

// arrange lays tiles that come one after another out as the data of an atlas.
func arrange(tiles []byte, form Form) []byte {
	size := form.TileBytes()
	count := len(tiles) / size
	slots := AtlasSize(count).Tiles()
	rows := TileSize
	if form == Blocks {
		rows = TileSize / 4
	}
	rowSize := size / rows
	blank := make([]byte, size)
	form.Clear(blank)

	atlas := make([]byte, slots*size)
	for slot := range slots {
		tile := blank
		if slot < count {
			tile = tiles[slot*size:]
		}
		corner := slot/Columns*Columns*size + slot%Columns*rowSize
		for y := range rows {
			copy(atlas[corner+y*Columns*rowSize:][:rowSize], tile[y*rowSize:])
		}
	}
	return atlas
}
