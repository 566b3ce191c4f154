package player

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pierrec/lz4/v4"
)

// A Report is what a script has said through scripts/probe.rb.
type Report struct {
	Shots []Shot
	// Figures holds each named figure's values, and Names their first appearances in order.
	Figures map[string][]float64
	Names   []string
	// Notes holds the last text under each name.
	Notes map[string]string
	Log   string
}

// A Shot is a picture, kept compressed since a route takes thousands.
type Shot struct {
	Name          string
	Width, Height int
	packed        []byte
}

// Image returns the picture.
func (s Shot) Image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, s.Width, s.Height))
	_, _ = lz4.UncompressBlock(s.packed, img.Pix) // readShot made it
	return img
}

// Median returns the middle value of a figure, or 0 if there is none.
func (r *Report) Median(name string) float64 {
	values := slices.Sorted(slices.Values(r.Figures[name]))
	if len(values) == 0 {
		return 0
	}
	return values[len(values)/2]
}

// Add joins the figures of another run to r's, and takes its notes.
func (r *Report) Add(other *Report) {
	for _, name := range other.Names {
		r.addFigure(name, other.Figures[name]...)
	}
	r.Notes = other.Notes
}

func (r *Report) addFigure(name string, values ...float64) {
	if r.Figures[name] == nil {
		r.Names = append(r.Names, name)
	}
	r.Figures[name] = append(r.Figures[name], values...)
}

// readReport reads records until "end". Each is a line of a kind, a length and a
// name, with tabs between them, and then that many bytes.
func readReport(pipe io.Reader) (*Report, error) {
	r := &Report{Figures: map[string][]float64{}, Notes: map[string]string{}}
	in := bufio.NewReader(pipe)
	var body bytes.Buffer
	for {
		line, err := in.ReadString('\n')
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", 3)
		if err != nil || len(fields) != 3 {
			return r, errors.New("the script did not reach its end")
		}
		kind, name := fields[0], fields[2]
		length, _ := strconv.ParseInt(fields[1], 10, 64) // probe.rb writes it
		body.Reset()
		if _, err := io.CopyN(&body, in, length); err != nil {
			return r, err
		}
		switch kind {
		case "end":
			return r, nil
		case "error":
			return r, errors.New(body.String())
		case "note":
			r.Notes[name] = body.String()
		case "figure":
			value, err := strconv.ParseFloat(body.String(), 64)
			if err != nil {
				return r, fmt.Errorf("figure %s: %w", name, err)
			}
			r.addFigure(name, value)
		default:
			if err := r.readShot(kind, name, body.Bytes()); err != nil {
				return r, err
			}
		}
	}
}

func (r *Report) readShot(kind, name string, pixels []byte) error {
	shot := Shot{Name: name}
	if _, err := fmt.Sscanf(kind, "shot %d %d", &shot.Width, &shot.Height); err != nil {
		return fmt.Errorf("record %q: %w", kind, err)
	}
	packed := make([]byte, lz4.CompressBlockBound(len(pixels)))
	n, err := lz4.CompressBlock(pixels, packed, nil)
	shot.packed = bytes.Clone(packed[:n])
	r.Shots = append(r.Shots, shot)
	return err
}

// A Difference is a pair of pictures that are not the same.
type Difference struct {
	A, B   Shot
	Pixels int // that differ
	Worst  int // the largest difference in any channel
}

func (d Difference) String() string {
	return fmt.Sprintf("%s: %d pixels differ, by up to %d", d.A.Name, d.Pixels, d.Worst)
}

// Compare returns the pictures that differ. It is an error if the two runs did not
// take the same pictures, or took none.
func Compare(a, b *Report) ([]Difference, error) {
	if len(a.Shots) != len(b.Shots) || len(a.Shots) == 0 {
		return nil, fmt.Errorf("one run took %d pictures, the other %d", len(a.Shots), len(b.Shots))
	}
	var differences []Difference
	for i, first := range a.Shots {
		second := b.Shots[i]
		if first.Name != second.Name || first.Width != second.Width || first.Height != second.Height {
			return nil, fmt.Errorf("picture %d is %s (%dx%d) in one run, %s (%dx%d) in the other",
				i, first.Name, first.Width, first.Height, second.Name, second.Width, second.Height)
		}
		if bytes.Equal(first.packed, second.packed) {
			continue
		}
		if d := difference(first, second); d.Pixels > 0 {
			differences = append(differences, d)
		}
	}
	return differences, nil
}

func difference(a, b Shot) Difference {
	d := Difference{A: a, B: b}
	p, q := a.Image().Pix, b.Image().Pix
	for i := 0; i < len(p); i += 4 {
		worst := 0
		for c := i; c < i+4; c++ {
			worst = max(worst, int(p[c])-int(q[c]), int(q[c])-int(p[c]))
		}
		d.Pixels += min(worst, 1)
		d.Worst = max(d.Worst, worst)
	}
	return d
}
