// Package mapdata finds, in RPG Maker XP's data files, which tileset a map uses
// and which of its tiles.
package mapdata

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"kirin/tilesets"
	"kirin/tilesets/kal4"
	"kirin/tilesets/marshal"
)

// TilesetsPath is the file that names each tileset's image.
const TilesetsPath = "Data/Tilesets.rxdata"

// MapPath returns the path by which scripts load a map.
func MapPath(id int) string { return fmt.Sprintf("Data/Map%03d.rxdata", id) }

// MapID returns the id of the map that a file in Data holds. A name that scripts
// never ask for, such as Map7.rxdata or Map007_backup.rxdata, has none.
func MapID(fileName string) (id int, ok bool) {
	digits, hasPrefix := strings.CutPrefix(strings.ToLower(fileName), "map")
	digits, hasSuffix := strings.CutSuffix(digits, ".rxdata")
	if !hasPrefix || !hasSuffix || len(digits) < 3 || len(digits) > 3 && digits[0] == '0' {
		return 0, false
	}
	number, err := strconv.ParseUint(digits, 10, 31)
	return int(number), err == nil
}

// TilesetNames parses Tilesets.rxdata, and returns image names by tileset id.
func TilesetNames(data []byte) (map[int]string, error) {
	list, err := new(marshal.Parser).Parse(data)
	if err != nil {
		return nil, err
	}
	if list.Kind() != marshal.Array {
		return nil, fmt.Errorf("holds %s, not a list of tilesets", list.ClassName())
	}
	names := map[int]string{}
	id, work := 0, budget(maxWork)
	for tileset := range list.Elements() {
		name := tileset.Field("@tileset_name")
		if err := work.spend(tileset.Len() + len(name.Bytes())); err != nil {
			return nil, err
		}
		if name.Kind() == marshal.String {
			names[id] = string(name.Bytes())
		}
		id++
	}
	return names, nil
}

// Object links let a small file repeat a large value without end, so a walk over
// one has a budget of steps.
const maxWork = 1 << 25

type budget int

func (b *budget) spend(steps int) error {
	if *b -= budget(steps); *b < 0 {
		return fmt.Errorf("%w: over %d steps to read", marshal.ErrLimit, maxWork)
	}
	return nil
}

// MaxTiles is the most tiles that one map may use: more than its layers can name.
const MaxTiles = 1 << 15

// A Map is what one map takes from its tileset.
type Map struct {
	TilesetID int
	Tiles     []int32 // sorted ids from every layer and every event page; no autotiles
}

// A Reader parses one map after another, reusing its memory. The zero value is ready.
type Reader struct {
	parser marshal.Parser
	work   budget
	// used has a bit for each tile id, so a row of the tileset is one byte.
	used [(tilesets.FirstTile + kal4.MaxTiles) / tilesets.Columns]byte
	rows int // of used that may be set
}

const firstRow = tilesets.FirstTile / tilesets.Columns

// Read parses a MapNNN.rxdata.
func (r *Reader) Read(data []byte) (Map, error) {
	root, err := r.parser.Parse(data)
	if err != nil {
		return Map{}, err
	}
	if class := root.ClassName(); class != "RPG::Map" {
		return Map{}, fmt.Errorf("holds %.80s, not a map", class)
	}
	tilesetID, ok := root.Field("@tileset_id").Int()
	if !ok {
		return Map{}, errors.New("the map has no tileset id")
	}

	clear(r.used[:r.rows])
	r.rows, r.work = 1<<15/tilesets.Columns, maxWork // a Table's ids have 15 bits
	if err := r.markLayers(root.Field("@data")); err != nil {
		return Map{}, err
	}
	for _, event := range root.Field("@events").Pairs() {
		if err := r.markEvent(event); err != nil {
			return Map{}, err
		}
	}
	tiles := r.ids()
	if len(tiles) > MaxTiles {
		return Map{}, fmt.Errorf("%d tiles pass the limit of %d for a map", len(tiles), MaxTiles)
	}
	return Map{TilesetID: tilesetID, Tiles: tiles}, nil
}

// markLayers reads a Table: its dimensions, three sizes and their product as
// int32s, then the int16 cells.
func (r *Reader) markLayers(table marshal.Value) error {
	const headerSize = 20
	data := table.Bytes()
	if table.ClassName() != "Table" || len(data) < headerSize {
		return errors.New("the map has no Table of tiles")
	}
	field := func(i int) float64 { return float64(int32(binary.LittleEndian.Uint32(data[4*i:]))) } // products cannot wrap
	cells := data[headerSize:]
	if field(1)*field(2)*field(3) != field(4) || 2*field(4) != float64(len(cells)) {
		return fmt.Errorf("the Table's header does not match its %d bytes", len(data))
	}
	// Maps are mostly runs, so four cells that repeat the last four are passed over.
	var previous uint64
	for ; len(cells) >= 8; cells = cells[8:] {
		if four := binary.LittleEndian.Uint64(cells); four != previous {
			previous = four
			r.markCell(uint16(four))
			r.markCell(uint16(four >> 16))
			r.markCell(uint16(four >> 32))
			r.markCell(uint16(four >> 48))
		}
	}
	for ; len(cells) > 0; cells = cells[2:] {
		r.markCell(binary.LittleEndian.Uint16(cells))
	}
	return nil
}

func (r *Reader) markCell(id uint16) {
	if int16(id) >= 0 {
		r.used[id/tilesets.Columns] |= 1 << (id % tilesets.Columns)
	}
}

func (r *Reader) ids() []int32 {
	rows := r.used[firstRow:r.rows]
	count := 0
	for _, row := range rows {
		count += bits.OnesCount8(row)
	}
	ids := make([]int32, 0, count)
	for y := 0; len(ids) < count; y++ {
		for row := rows[y]; row != 0; row &= row - 1 {
			ids = append(ids, int32(tilesets.FirstTile+y*tilesets.Columns+bits.TrailingZeros8(row)))
		}
	}
	return ids
}
