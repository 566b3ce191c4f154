package disk

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSettled(t *testing.T) {
	now := time.Now()
	at := func(when time.Time) Stamp { return Stamp{Changed: when.UnixNano() | 1} }
	assert.True(t, at(now.Add(-time.Hour)).Settled(now))
	assert.True(t, at(now.Add(time.Hour)).Settled(now), "from a clock that runs ahead")
	assert.False(t, at(now).Settled(now))
	assert.False(t, at(now).Settled(now.Add(-time.Second)), "changed while the reader was held up")
	assert.False(t, Stamp{}.Settled(now))
}
