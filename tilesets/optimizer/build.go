package optimizer

import (
	"context"

	"kirin/internal/workers"
	"kirin/tilesets"
	"kirin/tilesets/grid"
	"kirin/tilesets/internal/bounded"
	"kirin/tilesets/kal4"
	"kirin/tilesets/mapdata"
	"kirin/tilesets/survey"
)

// A group is an image, its maps, and what a run makes of them.
type group struct {
	*survey.Image
	tileset  *tilesets.Tileset
	variants map[int]*tilesets.Variant // by map id
}

// build makes or keeps the files of one image.
func (r *run) build(ctx context.Context, g *group, buffer *[]byte) error {
	g.tileset = &tilesets.Tileset{Path: g.Path, Size: grid.SizeOf(g.Header), Encoding: r.Encoding, Image: g.Content}
	old := r.old.Tileset(g.Path)
	if old != nil && (old.Path != g.Path || old.Image != g.Content || old.Encoding != r.Encoding) {
		old = nil
	}
	whole, err := r.wholeFile(ctx, g, old, buffer)
	if err != nil {
		return err
	}
	if err := r.addVariants(g); err != nil {
		return err
	}

	reusable := map[[32]byte]*tilesets.Variant{}
	if old != nil && old.Digest == whole.Digest {
		for _, v := range old.Variants() {
			reusable[v.Signature] = v
		}
	}
	variants := g.tileset.Variants()
	defer r.progress.add(len(g.Maps))
	return workers.ForEach(ctx, len(variants), workers.Most, func(_ context.Context, records *[]kal4.Record, i int) (err error) {
		v, file := variants[i], bounded.GetBuffer()
		defer file.Release()
		if was := reusable[v.Signature]; was != nil {
			if _, err := was.File().Load(&file.Bytes); err == nil {
				v.Digest = was.Digest
				r.folder.Keep(v.FileName(), len(file.Bytes))
				return nil
			}
		}
		*records = v.AppendRecords((*records)[:0], whole)
		if file.Bytes, v.Digest, err = kal4.Assemble(file.Bytes, r.Encoding, *records); err != nil {
			return grid.ImageError{Err: err}
		}
		return r.folder.Put(v.FileName(), file.Bytes)
	})
}

// wholeFile returns the file that holds every tile of an image: the old one if it
// is sound, and otherwise a new one.
func (r *run) wholeFile(ctx context.Context, g *group, old *tilesets.Tileset, buffer *[]byte) (*kal4.File, error) {
	t := g.tileset
	if old != nil {
		if whole, err := old.File().Load(buffer); err == nil {
			t.Digest, t.Loss = old.Digest, old.Loss
			r.folder.Keep(t.FileName(), len(*buffer))
			r.progress.add(t.Tiles())
			return whole, nil
		}
	}
	image, err := g.Decoder(r.Files)
	if err != nil {
		return nil, err
	}
	data, loss, err := r.encoder.Encode(ctx, image)
	if err != nil {
		return nil, err
	}
	whole, err := kal4.Parse(data)
	if err != nil {
		return nil, err
	}
	t.Digest, t.Loss = whole.Digest, loss
	return whole, r.folder.Put(t.FileName(), data)
}

// addVariants gives each map its variant, in order of first use.
func (r *run) addVariants(g *group) error {
	reader := new(mapdata.Reader)
	g.variants = map[int]*tilesets.Variant{}
	for _, m := range g.Maps {
		// An unchanged map has no tiles yet if its tileset was not optimized before.
		if err := m.Parse(r.Files, reader); err != nil {
			return err
		}
		g.variants[m.ID] = g.tileset.AddVariant(m.Tiles)
	}
	return nil
}
