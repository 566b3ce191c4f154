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
	if match == fold.OtherAccents {
		r |= accentsIgnored
	}
	return r + rank(match)
}

// The formats that the player decodes, the likeliest to be meant first.
var formats = [...]struct {
	use        Flags
	extensions []string
}{
	{Image, []string{"png", "jpg", "jpeg", "bmp", "gif", "jxl", "webp", "tga", "qoi"}},
	{Audio, []string{"ogg", "wav", "mp3", "flac", "mid", "midi", "oga", "aiff", "aif", "au", "mod", "xm", "it", "s3m"}},
	{Movie, []string{"ogv"}},
}

// formatOrder places a name by its extension: formats for the hinted use, other
// formats, and then the rest.
func formatOrder(name string, hints Flags) int {
	const perUse = 32
	extension := name[strings.LastIndexByte(name, '.')+1:]
	for use, format := range formats {
		i := slices.IndexFunc(format.extensions, func(known string) bool { return strings.EqualFold(known, extension) })
		if i >= 0 && hints&format.use != 0 {
			return use*perUse + i
		} else if i >= 0 {
			return (len(formats)+use)*perUse + i
		}
	}
	return 2 * len(formats) * perUse
}

// compareCandidates is a total order, so that no listing's order shows through.
func compareCandidates(a, b candidate, hints Flags) int {
	if a.rank != b.rank {
		return cmp.Compare(a.rank, b.rank)
	}
	return cmp.Or(
		cmp.Compare(formatOrder(a.name(), hints), formatOrder(b.name(), hints)),
		strings.Compare(a.node.path, b.node.path),
		strings.Compare(a.name(), b.name()),
	)
}
