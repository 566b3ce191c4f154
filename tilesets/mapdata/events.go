package mapdata

import (
	"bytes"
	"fmt"

	"kirin/tilesets"
	"kirin/tilesets/kal4"
	"kirin/tilesets/marshal"
)

// markEvent marks the tiles that an event shows on any of its pages.
func (r *Reader) markEvent(event marshal.Value) error {
	name, pages := event.Field("@name").Bytes(), event.Field("@pages")
	if err := r.work.spend(event.Len() + len(name) + pages.Len()); err != nil {
		return err
	}
	width, height := blockSize(name)
	for page := range pages.Elements() {
		graphic := page.Field("@graphic")
		steps := page.Len() + graphic.Len()
		if id, _ := graphic.Field("@tile_id").Int(); id >= tilesets.FirstTile+kal4.MaxTiles {
			return fmt.Errorf("an event's tile id %d passes the limit of %d", id, tilesets.FirstTile+kal4.MaxTiles-1)
		} else if id >= tilesets.FirstTile {
			steps += r.markBlock(id, width, height)
		}
		if err := r.work.spend(steps); err != nil {
			return err
		}
	}
	return nil
}

// markBlock marks a block that runs right and up from id, clipped to the image.
// It returns the number of rows.
func (r *Reader) markBlock(id, width, height int) int {
	row, column := id/tilesets.Columns, id%tilesets.Columns
	r.rows = max(r.rows, row+1)
	r.used[row] |= 1 << column
	columns := byte((1<<min(width, tilesets.Columns) - 1) << column)
	rows := r.used[max(row-height+1, firstRow) : row+1]
	for i := range rows {
		rows[i] |= columns
	}
	return len(rows)
}

// blockSize finds "size(w,h)", in any case, in an event's name. Pokémon
// Essentials draws such an event as a block of tiles.
func blockSize(name []byte) (width, height int) {
	const prefix = "size("
	for ; len(name) > len(prefix); name = name[1:] {
		if name[len(prefix)-1] != '(' || !bytes.EqualFold(name[:len(prefix)], []byte(prefix)) {
			continue
		}
		width, rest, hasWidth := cutNumber(name[len(prefix):], ',')
		height, _, hasHeight := cutNumber(rest, ')')
		if hasWidth && hasHeight {
			return width, height
		}
	}
	return 1, 1
}

// cutNumber reads digits and then end. A number too large to matter is capped.
func cutNumber(text []byte, end byte) (number int, rest []byte, ok bool) {
	for i, c := range text {
		if c < '0' || c > '9' {
			return number, text[i+1:], i > 0 && c == end
		}
		number = min(10*number+int(c-'0'), kal4.MaxTiles)
	}
	return 0, nil, false
}
