package optimizer

import (
	"context"
	"sync/atomic"

	"kirin/tilesets"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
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
func ReadStatus(ctx context.Context, files Files) (Status, error) {
	s, err := newSurvey(files)
	if err != nil {
		return Absent, err
	}
	index, status := openIndex(files)
	if status != UpToDate {
		return status, nil
	}
	if err := s.scan(ctx, index, new(meter)); err != nil {
		return Absent, err
	}
	return s.status(ctx, index)
}

// openIndex returns the game's index, or an empty one and the reason.
func openIndex(files Files) (*tilesets.Index, Status) {
	data, err := bounded.ReadFile(files, tilesets.IndexPath, tilesets.MaxIndexSize, nil)
	if err != nil || !isOurIndex(data) {
		return new(tilesets.Index), Absent
	}
	index, err := tilesets.Decode(data, files, tilesets.Dir)
	if err != nil {
		return new(tilesets.Index), Stale
	}
	return index, UpToDate
}

func (s *survey) status(ctx context.Context, index *tilesets.Index) (Status, error) {
	if index.Inputs != s.fingerprint() {
		return Stale, nil
	}
	for _, source := range s.sources {
		if t := index.Tileset(source.path); t != nil && !source.allows(t.Encoding) {
			return Stale, nil
		}
	}
	var files []func(*[]byte) (*kal4.File, error)
	for _, t := range index.Tilesets() {
		files = append(files, t.Load)
		for _, v := range t.Variants() {
			files = append(files, v.Load)
		}
	}
	var damaged atomic.Bool
	err := forEach(ctx, len(files), maxOpenTilesets, func(_ context.Context, buffer *[]byte, i int) error {
		if _, err := files[i](buffer); err != nil {
			damaged.Store(true)
		}
		return nil
	})
	if err != nil || damaged.Load() {
		return Stale, err
	}
	return UpToDate, nil
}
