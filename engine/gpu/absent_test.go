//go:build !gl || !cgo

package gpu_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"kirin/engine/gpu"
)

func TestOpenSaysHowToGetGPUSupport(t *testing.T) {
	_, err := gpu.Open()
	require.ErrorIs(t, err, gpu.ErrNotBuilt)
	require.ErrorContains(t, err, "-tags gl")
}
