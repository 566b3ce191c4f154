package search

// effort holds the settings that trade time for quality. They were tuned on real
// tilesets. Errors and estimates are sums of squares over a block.
type effort struct {
	// A second plane, or a kind of pattern, is looked at only while the best
	// estimate is above its threshold: it could not gain more than that.
	twoPlanesThreshold float64
	patterns           [maxPartitions - 1]patternEffort
	// costMargin bounds a pattern's cost, and shortlistMargin a plan's estimate,
	// as multiples of the best estimate.
	costMargin, shortlistMargin float64
	// trialMargin bounds the estimate of a plan that is carried out, as a multiple
	// of the best measured error.
	trialMargin float64
	// seekLuck tries what may happen to be exact: patterns that others have
	// beaten, coarse weights when finer ones have failed, and the values next to
	// the chosen endpoints.
	seekLuck bool
}

// patternEffort says how the patterns of one partition count are chosen.
type patternEffort struct {
	threshold float64
	// The cost is worked out for fewest patterns, and for one more with each
	// errorPerPattern of the best estimate, up to most. Hard blocks are rare, and
	// hold the errors that can be seen.
	fewest, most    int
	errorPerPattern float64
	kept            int // how many become layouts
}

const (
	maxRankedPatterns = 256
	maxKeptPatterns   = 4
	// fewColours is the most that pixel art commonly has in a block.
	fewColours = 4
)

// Blocks of few colours are cheap to fit, hard to estimate and often repeated.
var fewColoursEffort = effort{
	twoPlanesThreshold: 6,
	patterns: [...]patternEffort{
		{threshold: 9, fewest: 14, most: 32, errorPerPattern: 64, kept: maxKeptPatterns},
		{threshold: 40, fewest: 24, most: maxRankedPatterns, errorPerPattern: 8, kept: 2},
	},
	costMargin: 1.3, shortlistMargin: 1.8, trialMargin: 1.2, seekLuck: true,
}

var manyColoursEffort = effort{
	twoPlanesThreshold: 12,
	patterns: [...]patternEffort{
		{threshold: 14, fewest: 10, most: 64, errorPerPattern: 24, kept: 2},
		{threshold: 70, fewest: 8, most: maxRankedPatterns, errorPerPattern: 8, kept: 2},
	},
	costMargin: 0.8, shortlistMargin: 1.3, trialMargin: 1.05,
}
