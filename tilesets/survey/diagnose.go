package survey

import (
	"errors"
	"fmt"
	"io/fs"

	"kirin/tilesets/mapdata"
)

// ErrNotGame means that a folder does not hold an RPG Maker XP game.
var ErrNotGame = errors.New("not an RPG Maker XP game")

// lookalikes are patterns of files that tell what else a folder is.
var lookalikes = []struct {
	what  string
	signs []string
}{
	{"it is an RPG Maker VX Ace game", []string{"Data/*.rvdata2", "*.rgss3a"}},
	{"it is an RPG Maker VX game", []string{"Data/*.rvdata", "*.rgss2a"}},
	{"it is an RPG Maker MV or MZ game", []string{"data/Tilesets.json", "www/data/Tilesets.json"}},
	{"it is an RPG Maker 2000 or 2003 game", []string{"RPG_RT.ldb"}},
	{"it is a game's Data folder; give the folder above", []string{"Tilesets.rxdata"}},
	{"no mounted archive has " + mapdata.TilesetsPath + "; if the archive is not Game.rgssad, set execName in mkxp.json", []string{"*.rgssad"}},
}

// diagnose says what a folder without Tilesets.rxdata is.
func diagnose(files Files) error {
	exists := func(pattern string) bool {
		matches, _ := fs.Glob(files, pattern)
		return len(matches) > 0
	}
	for _, lookalike := range lookalikes {
		for _, sign := range lookalike.signs {
			if exists(sign) {
				return fmt.Errorf("%w: %s", ErrNotGame, lookalike.what)
			}
		}
	}
	entries, _ := fs.ReadDir(files, ".")
	for _, entry := range entries {
		for _, sign := range []string{mapdata.TilesetsPath, "Game.rgssad"} {
			if _, err := fs.Stat(files, entry.Name()+"/"+sign); err == nil {
				return fmt.Errorf("%w, but its subfolder %q is one", ErrNotGame, entry.Name())
			}
		}
	}
	return fmt.Errorf("%w: it has no %s", ErrNotGame, mapdata.TilesetsPath)
}
