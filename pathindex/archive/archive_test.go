package archive

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testarchive"
)

func sampleFiles(largest int) []testarchive.File {
	noise := make([]byte, largest)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	return []testarchive.File{
		{Name: "Data/Map001.rxdata", Data: noise},
		{Name: "Graphics/ボス.png", Data: []byte("seven b")},
		{Name: "empty", Data: []byte{}},
		{Name: "last", Data: bytes.Repeat([]byte("ab"), 21)},
	}
}

func samples(files []testarchive.File) map[string][]byte {
	return map[string][]byte{
		"RGSSAD 1": testarchive.RGSSAD(1, files...),
		"RGSSAD 3": testarchive.RGSSAD(3, files...),
		"stored":   testarchive.Zip(zip.Store, files...),
		"deflated": testarchive.Zip(zip.Deflate, files...),
	}
}

func readBytes(data []byte) ([]Member, error) { return Read(bytes.NewReader(data), int64(len(data))) }

func contentsOf(m *Member) ([]byte, error) {
	r, err := m.Open()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func TestMembersReadAndSeek(t *testing.T) {
	files := sampleFiles(70001)
	for format, data := range samples(files) {
		members, err := readBytes(data)
		require.NoError(t, err, format)
		require.Len(t, members, len(files), format)
		for i, file := range files {
			assert.Equal(t, file.Name, members[i].Name, format)
			r, err := members[i].Open()
			require.NoError(t, err, format)
			random := rand.New(rand.NewPCG(1, 2))
			for range min(200, len(file.Data)) {
				at := random.IntN(len(file.Data))
				piece := make([]byte, random.IntN(min(40, len(file.Data)-at)+1))
				_, err := r.ReadAt(piece, int64(at))
				require.NoError(t, err, format)
				require.Equal(t, file.Data[at:at+len(piece)], piece, format)
			}
			if len(file.Data) < 100 {
				require.NoError(t, iotest.TestReader(r, file.Data), format)
			}
		}
	}
}

// The key runs DEADCAFE, 16C08CF5, 9F43DAB6, 5ADAFAFD, 7BFCDCEE, 63EA0A85, BB6649A6.
func TestTheBytesOfAnRGSSAD(t *testing.T) {
	const data = "RGSSAD\x00\x01" +
		"\xfd\xca\xad\xde" + // 3
		"\x94\xea\x9f" + // a\b
		"\xeb\xdc\xfc\x7b" + // 5
		"\xed\x6f\x86\x0f" + "\xc9" // hell, o
	members, err := readBytes([]byte(data))
	require.NoError(t, err)
	require.Len(t, members, 1)
	assert.Equal(t, "a/b", members[0].Name)
	contents, err := contentsOf(&members[0])
	require.NoError(t, err)
	assert.Equal(t, "hello", string(contents))
}

func TestNoTruncationGivesWrongContents(t *testing.T) {
	files := sampleFiles(50)
	for format, data := range samples(files) {
		for length := range data {
			members, _ := readBytes(data[:length])
			whole := 0
			for i := range members {
				assert.Equal(t, files[i].Name, members[i].Name, "%s cut to %d", format, length)
				if contents, err := contentsOf(&members[i]); err == nil {
					whole++
					require.Equal(t, files[i].Data, contents, "%s cut to %d", format, length)
				}
			}
			require.Less(t, whole, len(files), "%s cut to %d", format, length)
		}
	}
}

// checkAnyBytes requires that a member gives an error, or as many bytes as it
// claims, and the same ones from any offset.
func checkAnyBytes(t *testing.T, data []byte) {
	members, err := readBytes(data)
	if err != nil {
		require.True(t, errors.Is(err, ErrFormat) || errors.Is(err, ErrDamaged) || errors.Is(err, ErrLimit), err)
	}
	for i := range members[:min(len(members), 32)] {
		contents, err := contentsOf(&members[i])
		if err != nil {
			continue
		}
		require.Len(t, contents, int(members[i].Size))
		r, err := members[i].Open()
		require.NoError(t, err)
		at := len(contents) / 3
		tail, err := io.ReadAll(io.NewSectionReader(r, int64(at), r.Size()))
		require.NoError(t, err)
		require.Equal(t, contents[at:], tail)
	}
}

// RGSSAD has no checksum, so a flip can change a name or a byte, as it does in the player.
func TestNoFlipCausesAFault(t *testing.T) {
	for _, data := range samples(sampleFiles(50)) {
		for bit := range 8 * len(data) {
			bad := slices.Clone(data)
			bad[bit/8] ^= 1 << (bit % 8)
			checkAnyBytes(t, bad)
		}
	}
}

func TestACompressedMemberIsChecked(t *testing.T) {
	data := testarchive.Zip(zip.Deflate, sampleFiles(5000)[0])
	data[2500] ^= 1
	members, err := readBytes(data)
	require.NoError(t, err)
	_, err = contentsOf(&members[0])
	require.ErrorIs(t, err, zip.ErrChecksum)
}

func TestLimits(t *testing.T) {
	_, err := readBytes(testarchive.RGSSAD(1, testarchive.File{Name: string(make([]byte, MaxNameLength+1))}))
	require.ErrorContains(t, err, "a name of 4097 bytes")
	_, err = readBytes(testarchive.RGSSAD(3, make([]testarchive.File, MaxMembers+1)...))
	require.ErrorIs(t, err, ErrLimit)

	bomb := testarchive.Zip(zip.Deflate, testarchive.File{Name: "bomb"})
	const inflatedSizeAt = 24
	binary.LittleEndian.PutUint32(bomb[bytes.Index(bomb, []byte("PK\x01\x02"))+inflatedSizeAt:], MaxInflated+1)
	members, err := readBytes(bomb)
	require.NoError(t, err)
	_, err = members[0].Open()
	require.ErrorIs(t, err, ErrLimit)
}

func TestAnEndlessZipDirectoryIsCutOff(t *testing.T) {
	r := &rationed{ReaderAt: bytes.NewReader(make([]byte, 8)), left: 8}
	_, err := r.ReadAt(make([]byte, 8), 0)
	require.NoError(t, err)
	_, err = r.ReadAt(make([]byte, 1), 0)
	require.ErrorIs(t, err, ErrLimit)
}

func FuzzRGSSAD(f *testing.F) {
	for _, version := range []int{1, 3} {
		f.Add(testarchive.RGSSAD(version, sampleFiles(9)...)[len(rgssadMagic):])
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyBytes(t, append([]byte(rgssadMagic), data...)) })
}

func FuzzZip(f *testing.F) {
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		f.Add(testarchive.Zip(method, sampleFiles(9)...))
	}
	f.Fuzz(checkAnyBytes)
}
