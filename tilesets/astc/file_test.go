package astc_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/tilesets/astc"
)

func TestWriteFile(t *testing.T) {
	const width, height = 3, 0x010203
	blocks := bytes.Repeat([]byte{7}, astc.EncodedSize(width, height))
	var file bytes.Buffer
	require.NoError(t, astc.WriteFile(&file, blocks, width, height))
	assert.Equal(t, []byte{
		0x13, 0xAB, 0xA1, 0x5C, // magic
		4, 4, 1, // block size
		3, 0, 0, 3, 2, 1, 1, 0, 0, // image size
	}, file.Next(16))
	assert.Equal(t, blocks, file.Bytes())
}
