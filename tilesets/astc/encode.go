package astc

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"kirin/internal/workers"
	"kirin/tilesets/astc/internal/format"
	"kirin/tilesets/astc/internal/search"
)

// batchBlocks is how many blocks a worker takes at a time: a few milliseconds of
// work at most, after which it checks for cancellation.
const batchBlocks = 256

// Encode returns the blocks of an image of any size. See [Encoder.Encode].
func Encode(ctx context.Context, rgba []byte, width, height int) ([]byte, error) {
	if err := checkPixels(rgba, width, height); err != nil {
		return nil, err
	}
	blocks := make([]byte, EncodedSize(width, height))
	if err := new(Encoder).Encode(ctx, blocks, rgba, width, height); err != nil {
		return nil, err
	}
	return blocks, nil
}

// Encoder encodes images, or the bands of one, and remembers the blocks that it
// has seen, in up to 16 MiB. The zero value is ready to use, and it is safe for
// concurrent use.
type Encoder struct {
	memo memo
}

// Encode fills dst, of [EncodedSize] bytes, with an image's blocks, using every
// core. Alpha 0 and alpha 255 are kept exactly; colour under alpha 0 is not kept.
// A block's bytes depend only on what is visible in it, and are the same on
// every architecture.
func (e *Encoder) Encode(ctx context.Context, dst, rgba []byte, width, height int) error {
	if err := cmp.Or(checkPixels(rgba, width, height), checkBlocks(dst, width, height)); err != nil {
		return err
	}
	job := encoding{memo: &e.memo, dst: dst, rgba: rgba, width: width, height: height}
	batches := (len(dst)/BlockBytes + batchBlocks - 1) / batchBlocks
	return workers.Run(min(runtime.GOMAXPROCS(0), batches), func() error { return job.work(ctx) })
}

// encoding is one call of Encode, shared by its workers.
type encoding struct {
	memo          *memo
	dst, rgba     []byte
	width, height int
	taken         atomic.Int64 // blocks handed out so far
}

var searchers = sync.Pool{New: func() any { return search.New() }}

func (e *encoding) work(ctx context.Context) error {
	searcher := searchers.Get().(*search.Searcher)
	total := len(e.dst) / BlockBytes
	for ctx.Err() == nil {
		first := int(e.taken.Add(batchBlocks)) - batchBlocks
		if first >= total {
			break
		}
		e.encodeBatch(searcher, first, min(first+batchBlocks, total))
	}
	searchers.Put(searcher)
	return ctx.Err()
}

func (e *encoding) encodeBatch(searcher *search.Searcher, first, end int) {
	across := blocksAlong(e.width)
	x, y := first%across*BlockSide, first/across*BlockSide
	var src texels
	for i := first; i < end; i++ {
		out := e.dst[i*BlockBytes:]
		if uniform := src.load(e.rgba, e.width, e.height, x, y); uniform {
			format.Constant(uint32(src[0])).Store(out)
		} else {
			e.encodeBlock(searcher, &src).Store(out)
		}
		if x += BlockSide; x >= e.width {
			x, y = 0, y+BlockSide
		}
	}
}

func (e *encoding) encodeBlock(searcher *search.Searcher, src *texels) format.Block {
	shard, hash := e.memo.shard(src)
	block, known := shard.find(src, hash)
	if !known {
		pixels := src.pixels()
		block = searcher.Encode(&pixels)
		shard.add(src, hash, block)
	}
	return block
}
