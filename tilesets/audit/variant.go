package audit

import (
	"fmt"

	"kirin/tilesets"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/survey"
)

// MapVariant returns the variant that an index has for a map, and the path of the
// map's image, if that is still the image's path. The errors say why a map has none.
//
// edited says that the map's tiles are no longer the variant's.
func MapVariant(files survey.Files, index *tilesets.Index, id int) (v *tilesets.Variant, image string, edited bool, err error) {
	m, err := survey.OneMap(files, index, id)
	name := mapdata.MapPath(id)
	switch v = index.Map(id); {
	case err != nil:
	case m.Err != nil:
		err = fmt.Errorf("%s: %s", name, survey.ProblemWith(name, m.Err).Reason)
	case m.Image == nil:
		err = fmt.Errorf("%s has no atlas: its tileset %d names no image", name, m.TilesetID)
	case m.Image.Err != nil:
		err = fmt.Errorf("%s has no atlas: %s: %w", name, m.Image.Path, m.Image.Err)
	case !m.Image.Candidate():
		err = fmt.Errorf("%s has no atlas: %s is not over %d pixels tall", name, m.Image.Path, survey.TallestSmall)
	case v == nil || index.Tileset(m.Image.Path) != v.Tileset:
		err = fmt.Errorf("%s has no current atlas: it or %s is stale or was skipped; optimize again", name, m.Image.Path)
	default:
		return v, m.Image.Path, !fits(m, index, v), nil
	}
	return nil, "", false, err
}
