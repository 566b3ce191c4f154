package engine

import (
	"maps"
	"sync"
	"sync/atomic"

	"kirin/pathindex"
	"kirin/tilesets/store"
)

// Counters say what a game has done since Open.
type Counters struct {
	Index          pathindex.Stats
	TilesetsOpened int64
	VariantsLoaded int64 // each in one read
	TilesPagedIn   int64 // from the whole tileset, on demand
	TilesEvicted   int64
	BytesResident  int64 // in the slots of all pools
	// These count the large images that were opened from the cache, and those that it lacked.
	ImagesFromCache, ImagesDecoded int64
	// Fallbacks counts the times that an original image had to serve, by cause.
	Fallbacks map[string]int64
}

// maxCauses bounds the memory that a host's own causes can take.
const maxCauses = 256

// A tally keeps the counts, and logs each piece of news once.
type tally struct {
	log                                                   func(string)
	tilesetsOpened, variantsLoaded, pagedIn, tilesEvicted atomic.Int64
	imagesFromCache, imagesDecoded                        atomic.Int64

	mu        sync.Mutex
	fallbacks map[string]int64
	logged    sync.Map
}

// Counters returns the counts so far.
func (g *Game) Counters() Counters {
	t := &g.tally
	c := Counters{
		Index: g.Index.Stats(), TilesetsOpened: t.tilesetsOpened.Load(), VariantsLoaded: t.variantsLoaded.Load(),
		TilesPagedIn: t.pagedIn.Load(), TilesEvicted: t.tilesEvicted.Load(),
		ImagesFromCache: t.imagesFromCache.Load(), ImagesDecoded: t.imagesDecoded.Load(),
	}
	t.mu.Lock()
	c.Fallbacks = maps.Clone(t.fallbacks)
	t.mu.Unlock()

	g.mu.Lock()
	defer g.mu.Unlock()
	for pool := range g.pools {
		c.BytesResident += int64(pool.slots.len() * pool.form.TileBytes())
	}
	return c
}

func (t *tally) observer() store.Observer {
	return store.Observer{
		TilesRead: func(count int) { t.pagedIn.Add(int64(count)) },
		Damaged:   func(cause error) { t.fallBack(cause.Error()) },
		Lost:      func(cause error) { t.logOnce(cause.Error()) },
	}
}

// fallBack counts a use of the player's normal path.
func (t *tally) fallBack(cause string) {
	t.mu.Lock()
	if len(t.fallbacks) >= maxCauses && t.fallbacks[cause] == 0 {
		cause = "other causes"
	}
	t.fallbacks[cause]++
	t.mu.Unlock()
	t.logOnce(cause + "; using the original image")
}

func (t *tally) logOnce(line string) {
	if _, logged := t.logged.LoadOrStore(line, true); !logged {
		t.log(line)
	}
}
