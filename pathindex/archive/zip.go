package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// isZip looks for a first member or, since a zip may follow a program, for the
// record that ends its directory.
func isZip(r io.ReaderAt, size int64) bool {
	var head [4]byte
	if n, _ := r.ReadAt(head[:], 0); string(head[:n]) == "PK\x03\x04" {
		return true
	}
	const endRecord, longestComment = 22, 1<<16 - 1
	tail := make([]byte, min(size, endRecord+longestComment))
	n, _ := r.ReadAt(tail, size-int64(len(tail)))
	return bytes.Contains(tail[:n], []byte("PK\x05\x06"))
}

func readZip(r io.ReaderAt, size int64) ([]Member, error) {
	source := &rationed{ReaderAt: r, left: maxZipDirectory}
	directory, err := zip.NewReader(source, size)
	switch {
	case errors.Is(err, ErrLimit):
		return nil, err
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	case len(directory.File) > MaxMembers:
		return nil, errTooMany
	}
	source.lifted = true
	members := make([]Member, len(directory.File))
	for i, file := range directory.File {
		if int64(file.UncompressedSize64) < 0 {
			return nil, fmt.Errorf("%w: %q has an impossible size", ErrDamaged, file.Name)
		}
		name := file.Name
		if madeOnFAT := file.CreatorVersion>>8 == 0; madeOnFAT {
			name = strings.ReplaceAll(name, `\`, "/") // PhysicsFS does so for these alone
		}
		name, isDir := strings.CutSuffix(name, "/")
		members[i] = Member{
			Name:     name,
			Size:     int64(file.UncompressedSize64),
			ModTime:  file.Modified,
			IsDir:    isDir,
			IsLink:   !isDir && file.Mode()&fs.ModeSymlink != 0,
			contents: zipped{r, file},
		}
	}
	return followLinks(members), nil
}

// maxZipDirectory bounds the memory that package zip takes before the members
// can be counted.
const maxZipDirectory = 128 << 20

// A rationed reader fails once too much has been read, until that is lifted.
type rationed struct {
	io.ReaderAt
	left   int
	lifted bool
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if !r.lifted {
		if r.left -= len(p); r.left < 0 {
			return 0, fmt.Errorf("%w: a directory of more than %d MiB", ErrLimit, maxZipDirectory>>20)
		}
	}
	return r.ReaderAt.ReadAt(p, offset)
}

// followLinks gives each link the contents of the file that it leads to, and
// drops the links that lead to none.
func followLinks(members []Member) []Member {
	if !slices.ContainsFunc(members, func(m Member) bool { return m.IsLink }) {
		return members
	}
	byName, targets := make(map[string]*Member, len(members)), map[*Member]string{}
	for i := range members {
		member := &members[i]
		if byName[member.Name] = member; member.IsLink {
			targets[member] = linkTarget(member)
		}
	}
	var followed []Member
	for i, member := range members {
		const maxHops = 16
		target := &members[i]
		for hops := 0; target != nil && target.IsLink && hops < maxHops; hops++ {
			target = byName[targets[target]]
		}
		if target != nil && !target.IsLink && target.IsDir == member.IsDir {
			member.Size, member.contents = target.Size, target.contents
			followed = append(followed, member)
		}
	}
	return followed
}

// linkTarget returns the name that a link holds, or "" if it cannot be read.
// PhysicsFS takes it from the top of the archive, not from the link's folder.
func linkTarget(link *Member) string {
	contents, err := link.Open()
	if err != nil || link.Size > MaxNameLength {
		return ""
	}
	target, err := io.ReadAll(contents)
	if err != nil {
		return ""
	}
	return path.Clean(string(target))
}

// zipped is the contents of a zip member.
type zipped struct {
	archive io.ReaderAt
	file    *zip.File
}

func (z zipped) open() (io.ReaderAt, error) {
	const encrypted = 1
	switch {
	case z.file.Flags&encrypted != 0:
		return nil, fmt.Errorf("%w: the member needs a password", errors.ErrUnsupported)
	case z.file.Method == zip.Store:
		if z.file.CompressedSize64 != z.file.UncompressedSize64 {
			return nil, fmt.Errorf("%w: a stored member has two sizes", ErrDamaged)
		}
		start, err := z.file.DataOffset()
		return span{z.archive, start}, err
	case z.file.UncompressedSize64 > MaxInflated:
		return nil, fmt.Errorf("%w: a member that inflates to more than %d MiB", ErrLimit, MaxInflated>>20)
	}
	stream, err := z.file.Open()
	return &inflater{stream: stream, size: int64(z.file.UncompressedSize64)}, err
}

// An inflater gives random access to a compressed stream by keeping what it has
// inflated. It goes no further than asked, so reading a header stays cheap.
type inflater struct {
	mu       sync.Mutex
	stream   io.Reader
	size     int64
	inflated bytes.Buffer
	err      error
}

func (f *inflater) ReadAt(p []byte, offset int64) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	end := offset + int64(len(p))
	if missing := end - int64(f.inflated.Len()); missing > 0 && f.err == nil {
		if end == f.size {
			missing++ // package zip checks the CRC on meeting the end
		}
		_, f.err = f.inflated.ReadFrom(io.LimitReader(f.stream, missing))
	}
	if f.err != nil {
		return 0, fmt.Errorf("%w: %w", ErrDamaged, f.err)
	}
	return span{bytes.NewReader(f.inflated.Bytes()), 0}.ReadAt(p, offset)
}
