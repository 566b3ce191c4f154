package optimizer

import (
	"errors"
	"fmt"
	"io/fs"

	"kirin/tilesets"
	"kirin/tilesets/mapdata"
)

// CurrentVariant returns a map's variant, having checked that neither the map's
// tiles nor its image have changed. Its errors say why a map has none.
func CurrentVariant(files Files, mapID int) (*tilesets.Variant, error) {
	m, err := surveyMap(files, new(tilesets.Index), mapID)
	if err != nil {
		return nil, err
	}
	index, err := tilesets.Open(files)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotOptimized
	} else if err != nil {
		return nil, err
	}
	if m.source.content, err = readContent(files, m.source.path); err != nil {
		return nil, err
	}
	v := index.Map(mapID)
	if v == nil || !m.fits(index, v) || !m.source.optimizedIn(index) {
		return nil, fmt.Errorf("%s has no current atlas: it or %s is stale or was skipped; optimize again", mapdata.MapPath(mapID), m.source.path)
	}
	return v, nil
}

// CurrentImage returns the path of the image that a map shows now, if it is one
// that can be optimized. A map that the index knows is not parsed.
func CurrentImage(files Files, index *tilesets.Index, mapID int) (string, error) {
	m, err := surveyMap(files, index, mapID)
	if err != nil {
		return "", err
	}
	return m.source.path, nil
}

// surveyMap reads one map and finds its image, which must be a candidate.
func surveyMap(files Files, old *tilesets.Index, mapID int) (*gameMap, error) {
	s, err := newSurvey(files)
	if err != nil {
		return nil, err
	}
	m, name := &gameMap{id: mapID}, mapdata.MapPath(mapID)
	if m.read(files, new(mapdata.Reader), old); m.err != nil {
		return nil, fmt.Errorf("%s: %s", name, problem(name, m.err).Reason)
	}
	s.maps = []*gameMap{m}
	s.groupMaps()
	switch {
	case m.source == nil:
		return nil, fmt.Errorf("%s has no atlas: its tileset %d names no image", name, m.TilesetID)
	case m.source.err != nil:
		return nil, fmt.Errorf("%s has no atlas: %s: %w", name, m.source.path, m.source.err)
	case !m.source.candidate():
		return nil, fmt.Errorf("%s has no atlas: %s is not over %d pixels tall", name, m.source.path, tallestSmall)
	}
	return m, nil
}
