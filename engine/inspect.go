package engine

import (
	"context"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"kirin/tilesets/audit"
)

// An Inspection tells an author about a game's maps, tilesets and names.
type Inspection struct {
	*audit.Inspection
	// Collisions are sets of paths that differ only in letter case or accents.
	// Other systems and players keep, or find, only one of each set.
	Collisions [][]string `json:"collisions"`
}

// Inspect describes the game. It changes nothing.
func (g *Game) Inspect(ctx context.Context) (*Inspection, error) {
	maps, err := audit.Inspect(ctx, g.Index.FS())
	if err != nil {
		return nil, err
	}
	result := &Inspection{Inspection: maps, Collisions: [][]string{}}
	if g.unmountedRTP != nil {
		if finding := g.unmountedRTP(); finding != nil {
			result.Findings = append(result.Findings, *finding)
		}
	}
	walked := map[string]bool{} // folders that differ only in case are one to the index
	err = fs.WalkDir(g.Index.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !utf8.ValidString(entry.Name()) {
			result.Findings = append(result.Findings, Finding{File: name,
				Cause:  "its name is not UTF-8, so a map or a script that asks for it in UTF-8 does not find it",
				Remedy: "rename it, or unpack the game again with the encoding that its archive was made in"})
		}
		if err == nil && entry.IsDir() {
			key := strings.ToLower(name)
			if walked[key] {
				return fs.SkipDir
			}
			walked[key] = true
			result.Collisions = append(result.Collisions, g.collisionsIn(name)...)
		}
		return ctx.Err() // a folder that cannot be listed has nothing to collide
	})
	slices.SortFunc(result.Collisions, slices.Compare)
	for _, names := range result.Collisions {
		result.Findings = append(result.Findings, Finding{File: names[0],
			Cause:  "collides by letter case or accent with " + strings.Join(names[1:], ", "),
			Remedy: "delete or rename all but one, since other systems and players keep or find only one"})
	}
	return result, err
}

// Usage returns a tileset's image with the tiles that no map uses dimmed.
func (g *Game) Usage(ctx context.Context, tileset string) (image.Image, error) {
	return audit.Usage(ctx, g.Index.FS(), tileset)
}

func (g *Game) collisionsIn(dir string) (sets [][]string) {
	entries, _ := g.Index.List(dir)
	byKey := map[string][]string{}
	for _, entry := range entries {
		key := g.collisionKey(dir, entry.Name)
		byKey[key] = append(byKey[key], path.Join(dir, entry.Name))
	}
	for _, set := range byKey {
		if len(set) > 1 {
			sets = append(sets, set)
		}
	}
	return sets
}

// collisionKey is equal for names that collide. Beyond ASCII, the index's rules
// decide: the key is the least of the names that a request for this one finds.
func (g *Game) collisionKey(dir, name string) string {
	key := strings.ToLower(name)
	if utf8.RuneCountInString(name) == len(name) {
		return key
	}
	for _, candidate := range g.Index.Candidates(path.Join(dir, name), 0) {
		// One with more dots is the name with an extension added.
		if other := path.Base(candidate); strings.Count(other, ".") == strings.Count(name, ".") {
			key = min(key, strings.ToLower(other))
		}
	}
	return key
}
