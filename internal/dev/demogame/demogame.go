// Package demogame generates a small RPG Maker XP game with a giant tileset. It
// has maps and graphics, but no scripts.
package demogame

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing/fstest"

	"kirin/internal/dev/demogame/rxdata"
)

// TilesetPath is the first tileset's image. Further ones are Meadow2.png and so on.
const TilesetPath = "Graphics/Tilesets/Meadow.png"

// Options shape the game. The same options give the same files.
type Options struct {
	Seed          uint64
	TilesetHeight int // 20000 if zero
	Maps          int // 4 if zero; they take turns with the tilesets
	Tilesets      int // 1 if zero
}

// Files returns the game in memory.
func Files(o Options) fstest.MapFS {
	height, maps, tilesets := cmp.Or(o.TilesetHeight, 20000), cmp.Or(o.Maps, 4), cmp.Or(o.Tilesets, 1)
	files := fstest.MapFS{}
	add := func(path string, data []byte) { files[path] = &fstest.MapFile{Data: data, Mode: 0o644} }
	add("Game.ini", []byte("[Game]\r\nLibrary=RGSS102E.dll\r\nScripts=Data\\Scripts.rxdata\r\nTitle=Kirin Meadow\r\n"))

	var names []string
	for i := range tilesets {
		name := "Meadow"
		if i > 0 {
			name += fmt.Sprint(i + 1)
		}
		names = append(names, name)
		add("Graphics/Tilesets/"+name+".png", PNG(drawTileset(rand.New(rand.NewPCG(o.Seed, uint64(i))), height)))
	}
	// A map's cells are int16s, so it cannot reach every sheet of a very tall image.
	sheets := max(1, min(height/(sheetRows*tileSize), (math.MaxInt16-firstTile)/sheetTiles))
	add("Data/Tilesets.rxdata", rxdata.Dump(rxdata.Tilesets(firstTile+(sheets+1)*sheetTiles, names...)))

	var infos rxdata.Numbered
	for i := range maps {
		random := rand.New(rand.NewPCG(^o.Seed, uint64(i)))
		add(fmt.Sprintf("Data/Map%03d.rxdata", i+1), rxdata.Dump(layOutVillage(random, 1+i%tilesets, sheets)))
		infos = append(infos, rxdata.New("RPG::MapInfo", "name", fmt.Sprint("Village ", i+1),
			"parent_id", 0, "order", i+1, "expanded", false, "scroll_x", 0, "scroll_y", 0))
	}
	add("Data/MapInfos.rxdata", rxdata.Dump(infos))
	return files
}

// Write puts the game in dir, which it creates. It overwrites no file.
func Write(dir string, o Options) error { return os.CopyFS(dir, Files(o)) }
