package audit

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"time"

	"kirin/tilesets"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/output"
	"kirin/tilesets/survey"
)

// An Output is one index.kgi of a game. A game has several when its archive, its folder
// and its patches were optimized at different times.
type Output struct {
	*tilesets.Index       // empty if Err is not nil
	Err             error // fs.ErrNotExist if the game has none
	Mount           string

	files    fs.FS // the game, as its mount sees it
	ours     bool  // Kirin wrote it, though it may be damaged
	modified time.Time
}

// Current returns the output that the player uses: the newest that is up to date, or
// else the one that has the most of the game's images. Only a game that has several is
// read to find that out.
func Current(ctx context.Context, files survey.Files) Output {
	var all []Output
	for mount, view := range files.Copies(tilesets.IndexPath) {
		all = append(all, readOutput(mount, view))
	}
	switch len(all) {
	case 0:
		return readOutput("", files)
	case 1:
		return all[0]
	}
	slices.SortStableFunc(all, func(a, b Output) int { return b.modified.Compare(a.modified) })
	s, err := survey.New(files)
	if err == nil {
		err = s.Scan(ctx, all[0].Index, nil)
	}
	if err != nil {
		return all[0]
	}
	for _, o := range all {
		if o.Err == nil && o.WhyStale(ctx, s) == nil {
			return o
		}
	}
	return slices.MaxFunc(all, func(a, b Output) int { return cmp.Compare(a.worth(s), b.worth(s)) })
}

func readOutput(mount string, files fs.FS) Output {
	o := Output{Mount: mount, files: files}
	if info, err := fs.Stat(files, tilesets.IndexPath); err == nil {
		o.modified = info.ModTime()
	}
	if o.Index, o.Err = tilesets.Open(files); o.Err == nil {
		o.ours = true
		return o
	}
	data, err := bounded.ReadFile(files, tilesets.IndexPath, tilesets.MaxIndexSize, nil)
	o.Index, o.ours = new(tilesets.Index), err == nil && output.IsOurIndex(data)
	return o
}

// worth counts the game's images that the output holds. One that cannot be read has less
// than none.
func (o Output) worth(s *survey.Survey) (images int) {
	if o.Err != nil {
		return -1
	}
	for _, image := range s.Images {
		if optimizedIn(image, o.Index) {
			images++
		}
	}
	return images
}
