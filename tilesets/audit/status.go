package audit

import (
	"context"
	"sync/atomic"

	"kirin/internal/workers"
	"kirin/tilesets"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/output"
	"kirin/tilesets/store"
	"kirin/tilesets/survey"
)

// A Status says whether a game needs optimizing.
type Status int

// The statuses.
const (
	Absent   Status = iota // there is no index.kgi of ours
	Stale                  // the game has changed, or some output is damaged
	UpToDate               // a run in the same encoding would change nothing
)

// String returns "absent", "stale" or "up to date".
func (s Status) String() string { return [...]string{"absent", "stale", "up to date"}[s] }

// MarshalText makes a Status a string in JSON.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// ReadStatus compares the output that the player would use with the game. It
// reads and checksums maps, images and output, but decodes no pixels.
func ReadStatus(ctx context.Context, files survey.Files) (Status, error) {
	s, err := survey.New(files)
	if err != nil {
		return Absent, err
	}
	index, status := openIndex(files)
	if status != UpToDate {
		return status, nil
	}
	if err := s.Scan(ctx, index, nil); err != nil {
		return Absent, err
	}
	return statusOf(ctx, s, index)
}

// openIndex returns the game's index, or an empty one and the reason.
func openIndex(files survey.Files) (*tilesets.Index, Status) {
	data, err := bounded.ReadFile(files, tilesets.IndexPath, tilesets.MaxIndexSize, nil)
	if err != nil || !output.IsOurIndex(data) {
		return new(tilesets.Index), Absent
	}
	index, err := tilesets.Decode(data, files, tilesets.Dir)
	if err != nil {
		return new(tilesets.Index), Stale
	}
	return index, UpToDate
}

func statusOf(ctx context.Context, s *survey.Survey, index *tilesets.Index) (Status, error) {
	if index.Inputs != s.Fingerprint() {
		return Stale, nil
	}
	for _, image := range s.Images {
		if t := index.Tileset(image.Path); t != nil && !image.Allows(t.Encoding) {
			return Stale, nil
		}
	}
	var files []store.TileFile
	for _, t := range index.Tilesets() {
		files = append(files, t.File())
		for _, v := range t.Variants() {
			files = append(files, v.File())
		}
	}
	var damaged atomic.Bool
	err := workers.ForEach(ctx, len(files), survey.MostOpen, func(_ context.Context, buffer *[]byte, i int) error {
		if _, err := files[i].Load(buffer); err != nil {
			damaged.Store(true)
		}
		return nil
	})
	if err != nil || damaged.Load() {
		return Stale, err
	}
	return UpToDate, nil
}
