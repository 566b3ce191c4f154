package audit

import (
	"errors"
	"fmt"

	"kirin/tilesets"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/survey"
)

// A Finding is something for an author to fix.
type Finding struct {
	File   string `json:"file"`
	Cause  string `json:"cause"`
	Remedy string `json:"remedy"`
}

const optimizeAgain = "run kirin optimize"

// report adds a finding that is also one of the game's problems.
func (i *Inspection) report(p survey.Problem, remedy string) {
	i.Problems = append(i.Problems, p)
	i.Findings = append(i.Findings, Finding{p.File, p.Reason, remedy})
}

func (i *Inspection) reportSkipped(s *survey.Survey) {
	remedies := map[string]string{}
	for _, m := range s.Maps {
		remedies[mapdata.MapPath(m.ID)] = "choose a tileset in the map's properties"
		if m.Err != nil {
			remedies[mapdata.MapPath(m.ID)] = "restore it from a backup, or save it again in the editor"
		}
	}
	for _, image := range s.Images {
		remedies[image.Path] = i.remedyFor(image)
	}
	for _, p := range s.Skipped() {
		i.report(p, remedies[p.File])
	}
}

func (i *Inspection) reportPastEnd(m MapInfo) {
	i.report(survey.Problem{File: mapdata.MapPath(m.ID), Reason: fmt.Sprintf(
		"uses tile ids past the end of %s: %d of them, from %d", m.Image, len(m.PastEnd), m.PastEnd[0])},
		"paint over those tiles, or restore the image's lower rows")
}

func (i *Inspection) reportTooTall(image *survey.Image, limit int) {
	cause := fmt.Sprintf("too tall for a GPU whose limit is %d pixels, and not optimized", limit)
	i.Findings = append(i.Findings, Finding{image.Path, cause, i.remedyFor(image)})
}

// remedyFor says what would get an image optimized.
func (i *Inspection) remedyFor(image *survey.Image) string {
	switch {
	case errors.Is(image.Err, survey.ErrNoImage):
		return "add the image, mount the RTP that has it, or choose another in the editor's database"
	case image.Err != nil && image.Height > 0 && image.Width != tilesets.Width:
		return fmt.Sprintf("crop or pad it to %d pixels wide, and %s", tilesets.Width, optimizeAgain)
	case image.Err != nil, !image.Allows(tilesets.Exact), i.Status == UpToDate: // so a run has skipped it
		return "save it again as a PNG, and " + optimizeAgain
	}
	return optimizeAgain
}
