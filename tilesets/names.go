package tilesets

import (
	"encoding/binary"
	"encoding/hex"
	"path"
	"strings"
)

// A KAL4 file is named STEM_DIGEST.kal4. The name is derived, never stored, so
// neither a tileset's name nor a forged index can steer a path. New contents get
// a new name, so a run never touches a file that the old index relies on.
const (
	extension    = ".kal4"
	maxStem      = 24
	stemAlphabet = "abcdefghijklmnopqrstuvwxyz0123456789-"
	hexAlphabet  = "0123456789abcdef"
	digestDigits = 16
)

// FileName returns the name, in Dir, of the file that holds every tile.
func (t *Tileset) FileName() string { return fileName(t.Path, t.Digest) }

// FileName returns the name, in Dir, of the variant's file.
func (v *Variant) FileName() string { return fileName(v.Tileset.Path, v.Digest) }

func fileName(imagePath string, digest uint64) string {
	base := path.Base(imagePath)
	name := make([]byte, 0, maxStem+1+digestDigits+len(extension))
	for _, c := range []byte(strings.TrimSuffix(base, path.Ext(base))) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if len(name) < maxStem && strings.IndexByte(stemAlphabet, c) >= 0 {
			name = append(name, c)
		}
	}
	if len(name) == 0 || name[0] == '-' {
		name = append(name[:0], "tileset"...)
	}
	name = hex.AppendEncode(append(name, '_'), binary.BigEndian.AppendUint64(nil, digest))
	return string(append(name, extension...))
}

// IsFileName reports whether name has the shape that FileName gives.
func IsFileName(name string) bool {
	name, ok := strings.CutSuffix(name, extension)
	stem, digest, _ := strings.Cut(name, "_")
	return ok && len(stem) > 0 && len(stem) <= maxStem && strings.Trim(stem, stemAlphabet) == "" &&
		len(digest) == digestDigits && strings.Trim(digest, hexAlphabet) == ""
}

func (x *Index) pathOf(name string) string { return path.Join(x.dir, name) }
