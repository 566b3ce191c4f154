package tilesets

// AtlasHeight returns the height of an atlas of count tiles, eight a row. An
// atlas with no tiles is one transparent row.
func AtlasHeight(count int) int { return max(1, (count+Columns-1)/Columns) * TileSize }

// Atlas returns the variant as Arrange lays it out.
func (v *Variant) Atlas(form Form) ([]byte, error) {
	tiles := make([]byte, v.Len()*form.TileBytes())
	if err := v.Read(tiles, form); err != nil {
		return nil, err
	}
	return Arrange(tiles, form), nil
}

// Arrange lays tile-major data out as an atlas of eight tiles a row, as rows of
// pixels or of ASTC blocks. Slots after the last tile are transparent.
func Arrange(tiles []byte, form Form) []byte {
	size := form.TileBytes()
	count := len(tiles) / size
	slots := TileCount(AtlasHeight(count))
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
