package pathindex

import (
	"strings"
)

// Ruby's Dir.glob ignores File::FNM_CASEFOLD, so a pattern is rewritten to ignore
// case: the plain folders at its start as really spelled, and each later letter as a
// set, such as [aA]. Ruby then walks and sorts as it always does.

// Past this many braces, one in another or in a row, a pattern is left as it is.
const maxBraces = 16

// SpellPatterns returns patterns for Ruby's Dir.glob that find, in the game's folder,
// what the given ones find on Windows. base and flags are as for Spell.
func (x *Index) SpellPatterns(base string, patterns []string, flags SpellFlags) []string {
	g := globber{index: x, base: base, flags: flags}
	for _, pattern := range patterns {
		g.add(pattern, 0)
	}
	return g.choices.list
}

// choices are alternatives. Spellings such as "{png,PNG}" become one and the same,
// and must not list a file twice.
type choices struct {
	list       []string
	firstGiven map[string]string
}

func (c *choices) add(given, folded string) {
	if first, seen := c.firstGiven[folded]; seen && first != given {
		return
	} else if c.firstGiven == nil {
		c.firstGiven = map[string]string{}
	}
	c.firstGiven[folded], c.list = given, append(c.list, folded)
}

type globber struct {
	index   *Index
	base    string
	flags   SpellFlags
	choices choices
}

func (g *globber) add(pattern string, expansions int) {
	if expansions > maxBraces {
		g.choices.list = append(g.choices.list, pattern)
		return
	}
	r := patternReader{text: pattern, escapes: g.flags&NoEscapes == 0}
	start := r.plainNames()
	if !g.expand(r, expansions) {
		g.choices.add(pattern, g.fold(start, r))
	}
}

// expand spells out the braces in the first name that is not plain, as Ruby would do
// next. Each choice may then lead into the game's folder, or out of it.
func (g *globber) expand(r patternReader, expansions int) bool {
	for !r.atOneOf("{/") {
		r.take()
	}
	if r.peek(0) != '{' {
		return false
	}
	before := r.text[:r.at]
	var all []string
	if r.braces(func(given, _ string) { all = append(all, given) }); r.malformed {
		return false
	}
	for _, choice := range all {
		g.add(before+choice+r.text[r.at:], expansions+1)
	}
	return true
}

// fold takes a pattern's plain names, and a reader that is past them.
func (g *globber) fold(start string, r patternReader) string {
	path, more := start, r.at < len(r.text)
	if more {
		path += "."
	}
	// A backslash in a pattern is never a separator, on Windows either.
	spelled, end := g.index.spellNames(nil, g.base, path, g.flags)
	respelled := string(spelled) != path
	if more && end.kind != Dir || !more && !respelled {
		return r.text
	}
	head := r.text[:r.at]
	if respelled {
		if head = string(spelled[:len(spelled)-len(path)+len(start)]); r.escapes {
			head = quoter.Replace(head)
		}
	}
	if rest := r.foldUntil(""); !r.malformed {
		return head + rest
	}
	return r.text
}

var quoter = strings.NewReplacer(`*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`, `\`, `\\`)

// A patternReader reads a pattern from left to right.
type patternReader struct {
	text    string
	at      int
	escapes bool
	// malformed says that a set or a brace is not closed. Such a pattern is Ruby's to
	// make sense of.
	malformed  bool
	braceDepth int
}

// peek returns a byte ahead, or 0 past the end.
func (r *patternReader) peek(ahead int) byte {
	if r.at+ahead < len(r.text) {
		return r.text[r.at+ahead]
	}
	return 0
}

func isOneOf(c byte, bytes string) bool { return c == 0 || strings.IndexByte(bytes, c) >= 0 }

// atOneOf is also true at the end.
func (r *patternReader) atOneOf(bytes string) bool { return isOneOf(r.peek(0), bytes) }

// take returns one byte, less any backslash before it.
func (r *patternReader) take() byte {
	if r.escapes && r.peek(0) == '\\' && r.peek(1) != 0 {
		r.at++
	}
	r.at++
	return r.text[r.at-1]
}

// plainNames reads the whole names that hold no wildcard, and returns them as a path.
func (r *patternReader) plainNames() string {
	var path []byte
	nextName, length := r.at, 0
	for !r.atOneOf("*?[{") {
		c := r.take()
		if path = append(path, c); c == '/' || r.peek(0) == 0 {
			nextName, length = r.at, len(path)
		}
	}
	r.at = nextName
	return string(path[:length])
}

// braces calls use for each choice in the braces at which the reader stands.
func (r *patternReader) braces(use func(given, folded string)) {
	r.braceDepth++
	r.malformed = r.braceDepth > maxBraces
	for !r.malformed && r.peek(0) != '}' {
		r.at++
		start := r.at
		folded := r.foldUntil(",}")
		use(r.text[start:r.at], folded)
		r.malformed = r.malformed || r.peek(0) == 0
	}
	if r.braceDepth--; !r.malformed {
		r.at++
	}
}

func (r *patternReader) foldUntil(stops string) string {
	var out []byte
	for !r.malformed && !r.atOneOf(stops) {
		switch start := r.at; r.peek(0) {
		case '[':
			out = r.foldSet(out)
		case '{':
			var inside choices
			r.braces(inside.add)
			out = append(out, "{"+strings.Join(inside.list, ",")+"}"...)
		default:
			if lower := r.take() | otherCase; lower >= 'a' && lower <= 'z' {
				out = append(out, '[', lower, lower^otherCase, ']')
			} else {
				out = append(out, r.text[start:r.at]...)
			}
		}
	}
	return string(out)
}

const otherCase = 'a' ^ 'A'

// foldSet never makes a range of one letter: Ruby raises when it tests a range
// against a name that is not UTF-8.
func (r *patternReader) foldSet(out []byte) []byte {
	const ends = "]/{,}"
	opening := 1
	if r.peek(1) == '^' || r.peek(1) == '!' {
		opening = 2
	}
	out = append(out, r.text[r.at:r.at+opening]...)
	for r.at += opening; !r.atOneOf(ends); {
		member := r.at
		low := r.take()
		high, isRange := low, r.peek(0) == '-' && !isOneOf(r.peek(1), ends)
		if isRange {
			r.at++
			high = r.take()
		}
		for _, a := range []byte{'a', 'A'} {
			if from, to := max(low, a), min(high, a+25); from <= to && isRange {
				out = append(out, from^otherCase, '-', to^otherCase)
			} else if from <= to {
				out = append(out, from^otherCase)
			}
		}
		out = append(out, r.text[member:r.at]...)
	}
	if r.malformed = r.peek(0) != ']'; !r.malformed {
		r.at++
	}
	return append(out, ']')
}
