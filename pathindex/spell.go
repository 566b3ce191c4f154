package pathindex

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"kirin/pathindex/internal/disk"
)

// SpellFlags adjust Spell and the functions like it.
type SpellFlags uint32

// The flags.
const (
	// SurelyInGameFolder saves a system call: the caller knows that InGameFolder is
	// true. It is not taken on trust when the answer changes a path.
	SurelyInGameFolder SpellFlags = 1 << iota
	// NotUTF8 says that the path is bytes in an unknown encoding.
	NotUTF8
	// NoEscapes is for SpellPatterns, and says that a backslash quotes nothing.
	NoEscapes
)

// Spell answers for calls that go to the system and not to the mounts, such as
// Ruby's File. It needs Options.Follow.
//
// It appends to dst the path that the system must be given so as to find what Windows
// would, and returns what is there. Inside the game's folder that is Locate's answer,
// and outside it the kind is Unknown. A relative path starts from base, a folder that
// is spelled as on disk, or from the working directory if that is empty.
func (x *Index) Spell(dst []byte, base, path string, flags SpellFlags) ([]byte, Kind) {
	spelled, end := x.spell(dst, base, path, flags)
	if flags&SurelyInGameFolder != 0 && textOf(spelled[len(dst):]) != path && !x.InGameFolder() {
		spelled, end = x.spell(dst, base, path, flags&^SurelyInGameFolder)
	}
	if end.kind == Missing && disk.MayBeAlias(path) {
		return spelled, Unknown
	}
	return spelled, end.kind
}

// SpellNewName is Spell for the new name in a rename of the file old, which is spelled
// as on disk. If both names are one file, the rename is meant to change its case.
func (x *Index) SpellNewName(dst []byte, old, path string, flags SpellFlags) []byte {
	path = x.separate("", path, flags)
	spelled, _ := x.Spell(dst, "", path, flags)
	onDisk := string(spelled[len(dst):])
	if name := lastName(path); lastName(onDisk) != name && isOneEntry(old, onDisk) {
		return append(spelled[:len(spelled)-len(lastName(onDisk))], name...)
	}
	return spelled
}

// lastName returns the last name in a path, with any slashes that follow it.
func lastName(path string) string {
	return path[strings.LastIndexByte(strings.TrimRight(path, "/"), '/')+1:]
}

// isOneEntry tells two hard links to a file apart, which os.SameFile does not.
func isOneEntry(a, b string) bool {
	folderOf := func(path string) os.FileInfo {
		info, _ := os.Stat(strings.TrimSuffix(path, lastName(path)) + ".") // nil is the same as nothing
		return info
	}
	return strings.TrimRight(lastName(a), "/") == strings.TrimRight(lastName(b), "/") && os.SameFile(folderOf(a), folderOf(b))
}

func textOf(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }

func (x *Index) spell(dst []byte, base, path string, flags SpellFlags) ([]byte, ending) {
	return x.spellNames(dst, base, x.separate(base, path, flags), flags)
}

// spellNames is spell for a path in which a backslash is what it is to the system.
func (x *Index) spellNames(dst []byte, base, path string, flags SpellFlags) ([]byte, ending) {
	h, whole := x.home.Load(), path
	if h == nil || path == "" {
		return append(dst, path...), ending{kind: Unknown}
	}
	if base != "" && !filepath.IsAbs(path) {
		whole = base + "/" + path
	}
	rel, inside := whole, true
	if !filepath.IsAbs(whole) && flags&SurelyInGameFolder == 0 && !h.anchor.IsAt(".") {
		here, err := syscall.Getwd()
		whole, inside = strings.TrimSuffix(here, "/")+"/"+whole, err == nil
	}
	if inside && filepath.IsAbs(whole) {
		rel, inside = h.inside(whole)
	}
	if !inside {
		return append(dst, path...), ending{kind: Unknown}
	}
	if len(rel) <= len(path) {
		return x.mountOf(h).locate(append(dst, path[:len(path)-len(rel)]...), rel, flags)
	}
	// The path starts from a folder inside the game, which is no part of the answer.
	spelled, end := x.mountOf(h).locate(nil, rel, flags)
	if answer, ok := strings.CutPrefix(textOf(spelled), rel[:len(rel)-len(path)]); ok {
		return append(dst, answer...), end
	}
	return append(dst, path...), ending{kind: Unknown}
}

// separate turns each backslash that follows a folder into a slash, as on Windows.
//
// It leaves those in a name that exists with them: the stock player saves
// "Data\slot" as one stray file, which must still open. And it leaves those that follow
// no folder, so that a save to such a path succeeds as it does there.
func (x *Index) separate(base, path string, flags SpellFlags) string {
	if strings.IndexByte(path, '\\') < 0 || runtime.GOOS == "windows" {
		return path
	}
	return x.separateEach(base, []byte(path), flags&^SurelyInGameFolder)
}

func (x *Index) separateEach(base string, path []byte, flags SpellFlags) string {
	kindOf := func(path []byte, stat func(string) (os.FileInfo, error)) Kind {
		return x.kindOnDisk(base, string(path), flags, stat)
	}
	for at := 0; at < len(path) && len(path) <= MaxPathLength; at++ {
		if path[at] != '\\' {
			continue
		}
		name, rest := cutName(textOf(path[at:]))
		folder := path[:at]
		if at == 0 { // a path that had all its slashes turned, if it names a folder at the top
			first, _, _ := strings.Cut(name[1:], `\`)
			folder = []byte("/" + first)
		}
		if kindOf(path[:at+len(name)], os.Lstat) == Missing && kindOf(folder, os.Stat) == Dir && string(folder) != "/" {
			path[at] = '/'
		} else {
			at = len(path) - len(rest)
		}
	}
	return string(path)
}

// kindOnDisk is the kind that spellNames gives, with the system's answer for Unknown.
func (x *Index) kindOnDisk(base, path string, flags SpellFlags, stat func(string) (os.FileInfo, error)) Kind {
	spelled, end := x.spellNames(nil, base, path, flags)
	if end.kind != Unknown {
		return end.kind
	}
	if path = string(spelled); base != "" && !filepath.IsAbs(path) {
		path = base + "/" + path
	}
	switch info, err := stat(path); {
	case err != nil:
		return Missing
	case info.IsDir():
		return Dir
	case info.Mode().IsRegular():
		return File
	}
	return Unknown
}
