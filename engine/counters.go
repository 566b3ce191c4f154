package engine

import (
	"maps"

	"kirin/pathindex"
)

// Counters say what a game has done since Open.
type Counters struct {
	Index          pathindex.Stats
	TilesetsOpened int64
	VariantsLoaded int64 // each in one read
	TilesPagedIn   int64 // from the whole tileset, on demand
	TilesEvicted   int64
	BytesResident  int64 // in the slots of all atlases
	// Fallbacks counts the times that an original image had to serve, by cause.
	Fallbacks map[string]int64
}

// maxCauses bounds the memory that a host's own causes can take.
const maxCauses = 256

type tally struct {
	Counters
	logged map[string]bool
}

// Counters returns the counts so far.
func (g *Game) Counters() Counters {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := g.tally.Counters
	c.Index = g.Index.Stats()
	c.Fallbacks = maps.Clone(c.Fallbacks)
	for a := range g.atlases {
		c.BytesResident += int64(a.slots.len() * a.form.TileBytes())
	}
	return c
}

// fallBack counts a use of the player's normal path, and logs each cause once.
func (g *Game) fallBack(cause string) {
	if g.tally.Fallbacks == nil {
		g.tally.Fallbacks = map[string]int64{}
	}
	if len(g.tally.Fallbacks) >= maxCauses && g.tally.Fallbacks[cause] == 0 {
		cause = "other causes"
	}
	g.tally.Fallbacks[cause]++
	g.logOnce(cause + "; using the original image")
}

func (g *Game) logOnce(line string) {
	if g.tally.logged == nil {
		g.tally.logged = map[string]bool{}
	}
	if !g.tally.logged[line] {
		g.tally.logged[line] = true
		g.log(line)
	}
}
