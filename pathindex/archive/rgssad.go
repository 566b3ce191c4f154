package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// An RGSSAD archive opens with "RGSSAD", a zero and a version. Numbers are 32
// bits, little-endian. A key is XORed into the data, and steps to key*7+3.
//
// Versions 1 (XP) and 2 (VX, whose header also says 1) go on with, for each
// member, its name's length, its name, its size and its contents. The key starts
// at 0xDEADCAFE and steps after each number and each byte of a name. The
// contents take a copy of it, which steps after every four bytes.
//
// Version 3 (VX Ace) goes on with a seed, and a directory masked with the fixed
// key seed*9+3: offset, size, key of the contents, name's length and name for
// each member, up to an offset of zero.
const (
	rgssadMagic      = "RGSSAD\x00"
	rgssadHeaderSize = 8
	rgssadFirstKey   = 0xdeadcafe
)

func rgssadVersion(r io.ReaderAt) byte {
	var header [rgssadHeaderSize]byte
	if n, _ := r.ReadAt(header[:], 0); n < len(header) || string(header[:7]) != rgssadMagic || header[7] > 3 {
		return 0
	}
	return header[7]
}

func readRGSSAD(r io.ReaderAt, size int64, version byte) ([]Member, error) {
	d := &rgssadDirectory{archive: r, size: size, key: rgssadFirstKey, in: bufio.NewReaderSize(nil, 512)}
	d.seek(rgssadHeaderSize)
	next := d.nextInline
	if version == 3 {
		d.fixed, d.key, next = true, 0, d.nextListed
		d.key = d.number()*9 + 3
	}
	var members []Member
	for {
		member, ok := next()
		switch {
		case errors.Is(d.err, io.EOF) || errors.Is(d.err, io.ErrUnexpectedEOF):
			if version < 3 {
				return members, nil // as the player does: what precedes the cut is whole
			}
			return nil, fmt.Errorf("%w: its directory is cut short", ErrDamaged)
		case d.err != nil:
			return nil, d.err
		case !ok:
			return members, nil
		case len(members) == MaxMembers:
			return nil, errTooMany
		}
		members = append(members, member)
	}
}

// An rgssadDirectory unmasks directory records. Its first error sticks.
type rgssadDirectory struct {
	archive      io.ReaderAt
	size, offset int64
	in           *bufio.Reader
	key          uint32
	fixed        bool
	scratch      [MaxNameLength]byte
	err          error
}

func (d *rgssadDirectory) seek(offset int64) {
	d.offset = offset
	d.in.Reset(io.NewSectionReader(d.archive, offset, max(d.size-offset, 0)))
}

func (d *rgssadDirectory) read(n uint32) []byte {
	if d.err == nil {
		_, d.err = io.ReadFull(d.in, d.scratch[:n])
		d.offset += int64(n)
	}
	return d.scratch[:n]
}

func (d *rgssadDirectory) number() uint32 {
	value := binary.LittleEndian.Uint32(d.read(4)) ^ d.key
	if !d.fixed {
		d.key = stepKey(d.key)
	}
	return value
}

func (d *rgssadDirectory) name() string {
	length := d.number()
	if d.err == nil && length > MaxNameLength {
		d.err = fmt.Errorf("%w: a name of %d bytes at offset %d", ErrDamaged, length, d.offset)
	}
	if d.err != nil {
		return ""
	}
	name := d.read(length)
	for i := range name {
		if d.fixed {
			name[i] ^= byte(d.key >> (i % 4 * 8))
		} else {
			name[i] ^= byte(d.key)
			d.key = stepKey(d.key)
		}
		if name[i] == '\\' {
			name[i] = '/'
		}
	}
	name, _, _ = bytes.Cut(name, []byte{0}) // the player takes it for a C string
	return string(name)
}

func (d *rgssadDirectory) nextInline() (Member, bool) {
	name := d.name()
	size := int64(d.number())
	contents := masked{span{d.archive, d.offset}, d.key}
	d.seek(d.offset + size)
	return Member{Name: name, Size: size, contents: contents}, true
}

func (d *rgssadDirectory) nextListed() (Member, bool) {
	offset := int64(d.number())
	if offset == 0 {
		return Member{}, false
	}
	size, key := int64(d.number()), d.number()
	return Member{Name: d.name(), Size: size, contents: masked{span{d.archive, offset}, key}}, true
}

func stepKey(key uint32) uint32 { return key*7 + 3 }

// skipKey takes n steps at once, by squaring the step.
func skipKey(key uint32, n int64) uint32 {
	for times, plus := uint32(7), uint32(3); n > 0; n >>= 1 {
		if n&1 != 0 {
			key = key*times + plus
		}
		times, plus = times*times, plus*times+plus
	}
	return key
}

// masked is the contents of an RGSSAD member.
type masked struct {
	span span
	key  uint32
}

func (m masked) open() (io.ReaderAt, error) { return m, nil }

func (m masked) ReadAt(p []byte, offset int64) (int, error) {
	n, err := m.span.ReadAt(p, offset)
	data, key := p[:n], skipKey(m.key, offset/4)
	if lane := int(offset % 4); lane != 0 {
		head := min(4-lane, len(data))
		unmaskBytes(data[:head], key>>(8*lane))
		data, key = data[head:], stepKey(key)
	}
	for ; len(data) >= 4; data, key = data[4:], stepKey(key) {
		binary.LittleEndian.PutUint32(data, binary.LittleEndian.Uint32(data)^key)
	}
	unmaskBytes(data, key)
	return n, err
}

func unmaskBytes(data []byte, key uint32) {
	for i := range data {
		data[i] ^= byte(key >> (8 * i))
	}
}
