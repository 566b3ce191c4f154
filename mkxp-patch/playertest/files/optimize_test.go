package files

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kirin/internal/dev/demogame"
	"kirin/internal/dev/player"
)

func TestOptimizingFromThePlayerKeepsTheEncoding(t *testing.T) {
	game := t.TempDir()
	require.NoError(t, demogame.Write(game, demogame.Options{TilesetHeight: 4128}))
	for _, step := range []struct {
		setting    any
		call, want string
	}{
		{false, "System::Kirin.optimize", "exact"},
		{false, "System::Kirin.optimize(:astc)", "astc"},
		{false, "System::Kirin.optimize", "astc"},
		{true, "", "astc"},
		{"exact", "", "exact"},
	} {
		report := play(t, player.Run{
			Player: patched(t), Game: game, Settings: settings{"kirinOptimize": step.setting},
			Script: `Probe.run { ` + step.call + `
				sleep 0.01 while System::Kirin.optimizing?
				Probe.note("report", System::Kirin.report) }`,
		})
		assert.Contains(t, report.Notes["report"], `"encoding":"`+step.want+`"`, step)
	}
}
