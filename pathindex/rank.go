package pathindex

import (
	"cmp"
	"slices"
	"strings"

	"kirin/pathindex/internal/fold"
	"kirin/pathindex/internal/table"
)

// A rank orders candidates, lowest first. From the top bit down it holds: whether
// accents were ignored, the form, the mount, and the distance in spelling.
type rank uint64

const (
	accentsIgnored rank = 1 << 63
	formShift           = 61
	mountShift          = 16
)

func mountRank(i int) rank { return rank(i) << mountShift }

func (r rank) withForm(form table.Form) rank { return r | rank(form)<<formShift }

// after returns the rank after one more step of a path has matched.
func (r rank) after(match fold.Match) rank {
	if match >= fold.OtherAccents {
		r |= accentsIgnored
	}
	return r + rank(match)
}

// The formats that the player decodes, the likeliest to be meant first.
var formats = []string{
	"png", "jpg", "jpeg", "bmp", "gif", "jxl", "webp", "tga", "qoi",
	"ogg", "wav", "mp3", "flac", "mid", "midi", "oga", "aiff", "aif", "au", "mod", "xm", "it", "s3m",
	"ogv",
}

// formatOrder places a name by its extension. Unknown ones come last.
func formatOrder(name string) int {
	extension := name[strings.LastIndexByte(name, '.')+1:]
	if i := slices.IndexFunc(formats, func(known string) bool { return strings.EqualFold(known, extension) }); i >= 0 {
		return i
	}
	return len(formats)
}

// compareCandidates is a total order, so that no listing's order shows through.
func compareCandidates(a, b candidate) int {
	if a.rank != b.rank {
		return cmp.Compare(a.rank, b.rank)
	}
	return cmp.Or(
		cmp.Compare(formatOrder(a.name()), formatOrder(b.name())),
		strings.Compare(a.node.path, b.node.path),
		strings.Compare(a.name(), b.name()),
	)
}
