package astc_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/testenv"
	"kirin/tilesets/astc"
	"kirin/tilesets/astc/astctest"
)

// runAstcenc converts a file with Arm's codec, and returns the result and the
// CPU time used. Timed images travel uncompressed, so that the time is the codec's.
func runAstcenc(tb testing.TB, operation, from, to string, input []byte, options ...string) ([]byte, time.Duration) {
	tb.Helper()
	folder := tb.TempDir()
	from, to = filepath.Join(folder, from), filepath.Join(folder, to)
	require.NoError(tb, os.WriteFile(from, input, 0o600))
	command := exec.Command(testenv.Program(tb, "astcenc"), slices.Concat([]string{operation, from, to}, options, []string{"-j", "1"})...)
	log, err := command.CombinedOutput()
	require.NoError(tb, err, "%s", log)
	output, err := os.ReadFile(to)
	require.NoError(tb, err)
	return output, command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func astcencEncode(tb testing.TB, p picture, preset string) ([]byte, time.Duration) {
	tb.Helper()
	const trueColour, topDownWithAlpha = 2, 0x28
	tga := []byte{2: trueColour, 16: 32, 17: topDownWithAlpha}
	binary.LittleEndian.PutUint16(tga[12:], uint16(p.width))
	binary.LittleEndian.PutUint16(tga[14:], uint16(p.height))
	for pixel := range slices.Chunk(p.rgba, 4) {
		tga = append(tga, pixel[2], pixel[1], pixel[0], pixel[3])
	}
	file, cpu := runAstcenc(tb, "-cl", "in.tga", "out.astc", tga, "4x4", preset)
	return file[len(file)-astc.EncodedSize(p.width, p.height):], cpu
}

// astcencDecode returns the image as a file of the type that name has.
func astcencDecode(tb testing.TB, name string, blocks []byte, width, height int) ([]byte, time.Duration) {
	tb.Helper()
	var file bytes.Buffer
	require.NoError(tb, astc.WriteFile(&file, blocks, width, height))
	return runAstcenc(tb, "-dl", "in.astc", name, file.Bytes())
}

// requireSameDecoding returns the pixels that both decoders give.
func requireSameDecoding(t *testing.T, blocks []byte, width, height int) []byte {
	t.Helper()
	file, _ := astcencDecode(t, "out.png", blocks, width, height)
	ours, theirs := decode(t, blocks, width, height), readPNG(t, file).rgba
	for i := 0; i < len(ours); i += 4 {
		// For HDR endpoints astcenc's magenta is one level under the specification's.
		if [4]byte(theirs[i:]) == [4]byte{254, 0, 254, 254} && [4]byte(ours[i:]) == [4]byte{255, 0, 255, 255} {
			copy(theirs[i:i+4], ours[i:])
		}
	}
	astctest.RequireClose(t, theirs, ours, 0)
	return theirs
}

func TestAstcencDecodesOurBlocksAsWeDo(t *testing.T) {
	testenv.Program(t, "astcenc")
	p := art(2, 509, 1022)
	astctest.RequireAlphaKept(t, p.rgba, requireSameDecoding(t, p.encode(t), p.width, p.height))
}

func TestWeDecodeEveryPresetAsAstcencDoes(t *testing.T) {
	p := art(3, 126, 127)
	for _, preset := range []string{"-fastest", "-fast", "-medium", "-thorough", "-verythorough", "-exhaustive"} {
		t.Run(preset, func(t *testing.T) {
			blocks, _ := astcencEncode(t, p, preset)
			requireSameDecoding(t, blocks, p.width, p.height)
		})
	}
}

func TestWeDecodeRandomBlocksAsAstcencDoes(t *testing.T) {
	const side = 2048
	requireSameDecoding(t, astctest.RandomBlocks(2, side*side/16), side, side)
}

// allowedShortfall is how many decibels we may be under astcenc -medium.
const allowedShortfall = 0.3

func TestQualityOnRealTilesets(t *testing.T) {
	for _, tileset := range giantTilesets(t) {
		t.Run(tileset.name, func(t *testing.T) {
			p := tileset.load(t).rows(1024, 1024)
			ours := p.encode(t)
			theirs, _ := astcencEncode(t, p, "-medium")
			astctest.RequireAlphaKept(t, p.rgba, requireSameDecoding(t, ours, p.width, p.height))
			assert.GreaterOrEqual(t, p.quality(t, ours).PSNR(), p.quality(t, theirs).PSNR()-allowedShortfall)
		})
	}
}
