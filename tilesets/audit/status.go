package audit

import (
	"context"
	"errors"
	"fmt"

	"kirin/internal/workers"
	"kirin/tilesets"
	"kirin/tilesets/store"
	"kirin/tilesets/survey"
)

// A Status says whether a game needs optimizing.
type Status int

// The statuses.
const (
	Absent   Status = iota // there is no index.kgi of ours, and the game needs one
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
	current := Current(ctx, files)
	if err := s.Scan(ctx, current.Index, nil); err != nil {
		return Absent, err
	}
	status, _ := current.status(ctx, s)
	return status, ctx.Err()
}

// status also returns the cause of Stale.
func (o Output) status(ctx context.Context, s *survey.Survey) (Status, error) {
	if !o.ours && (o.Mount != "" || s.NeedsOptimizing(tilesets.Exact)) {
		return Absent, nil
	} else if !o.ours {
		return UpToDate, nil
	} else if cause := o.WhyStale(ctx, s); cause != nil {
		return Stale, cause
	}
	return UpToDate, nil
}

// WhyStale returns nil if a run in the output's encoding would write the same again.
func (o Output) WhyStale(ctx context.Context, s *survey.Survey) error {
	if o.Err != nil {
		return o.Err
	} else if o.Inputs != s.Fingerprint() {
		return errors.New("a map or a tileset has changed since it was written")
	}
	for _, image := range s.Images {
		if t := o.Tileset(image.Path); t != nil && !image.Allows(t.Encoding) {
			return fmt.Errorf("the tiles of %s are not exact, since it is a JPEG", image.Path)
		}
	}
	var files []store.TileFile
	for _, t := range o.Tilesets() {
		files = append(files, t.File())
		for _, v := range t.Variants() {
			files = append(files, v.File())
		}
	}
	return workers.ForEach(ctx, len(files), survey.MostOpen, func(_ context.Context, buffer *[]byte, i int) error {
		_, err := files[i].Load(buffer)
		return err
	})
}
