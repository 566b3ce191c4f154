package hook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// places returns the lines before which the hook goes.
func (h Hook) places(lines []string, c code) ([]int, error) {
	switch {
	case h.End:
		return []int{len(lines)}, nil
	case h.Line != "":
		at := slices.IndexFunc(lines, func(line string) bool {
			line, _, _ = strings.Cut(line, "#")
			return strings.Contains(line, h.Line)
		})
		if at < 0 {
			return nil, fmt.Errorf("no line holds %s", h.Line)
		}
		return []int{at}, nil
	case h.Includes:
		if len(c.includes) == 0 {
			return nil, errors.New("no #include to follow")
		}
		return []int{1 + slices.MinFunc(c.includes, func(a, b int) int { return c.conditional[a] - c.conditional[b] })}, nil
	case h.Members != "":
		body, ok := c.class(h.Members)
		if !ok {
			return nil, fmt.Errorf("class %s: not found", h.Members)
		}
		at, err := c.lineAfter(body.open)
		if err != nil {
			return nil, fmt.Errorf("class %s: %w", h.Members, err)
		}
		return []int{at}, nil
	}
	return h.placesInFunctions(c)
}

func (h Hook) placesInFunctions(c code) ([]int, error) {
	var places []int
	unsuited := false
	for _, f := range c.functions(h.In) {
		if slices.Contains(strings.Split(h.Except, ","), f.name) || h.With != "" && indexWord(f.params, h.With) < 0 {
			continue
		}
		if word := h.Before + h.After; (h.Optional || strings.HasSuffix(h.In, "::*")) && word != "" &&
			indexWord(c.text[f.body.open:f.body.close], word) < 0 {
			continue
		}
		if !h.suits(c, f.params, f.body) {
			unsuited = true
			continue
		}
		at, err := h.placeIn(c, f.body)
		if err != nil {
			return nil, fmt.Errorf("function %s at line %d: %w", strings.Replace(h.In, "*", f.name, 1), c.lineOf(f.body.open)+1, err)
		}
		places = append(places, at)
	}
	if len(places) == 0 && !h.Optional && !unsuited {
		return nil, fmt.Errorf("function %s: not found", h.In)
	}
	return places, nil
}

// suits reports whether a function is one that the hook was written for. A hook that
// only makes the player faster is left out of a fork that has changed its function.
func (h Hook) suits(c code, params string, body span) bool {
	for _, member := range privateMember.FindAllStringSubmatch(c.text[body.open:body.close], -1) {
		if h.Uses != "" && !slices.Contains(strings.Split(h.Uses, ","), member[1]) {
			return false
		}
	}
	return (h.Params == "" || h.Params == strconv.Itoa(1+strings.Count(params, ","))) &&
		(h.Has == "" || indexWord(c.text, h.Has) >= 0) && (h.Lacks == "" || indexWord(c.text, h.Lacks) < 0)
}

var (
	privateMember = regexp.MustCompile(`\bp\s*->\s*(\w+)`)
	continuesIf   = regexp.MustCompile(`^else\b`)
	governed      = regexp.MustCompile(`^(?:if|for|while|do)\b`)
)

func (h Hook) placeIn(c code, body span) (int, error) {
	word := h.Before + h.After
	if word == "" {
		return c.lineAfter(body.open)
	}
	at := indexWord(c.text[body.open:body.close], word)
	if at < 0 {
		return 0, fmt.Errorf("no statement mentions %s", word)
	}
	at += body.open
	previous := strings.LastIndexAny(c.text[:at], ";{}")
	statement := strings.TrimSpace(c.text[previous+1 : body.close])
	if c.conditional[c.lineOf(at)] != c.conditional[c.lineOf(body.open)] ||
		continuesIf.MatchString(statement) || h.After != "" && governed.MatchString(statement) {
		return 0, fmt.Errorf("the statement that mentions %s is conditional", word)
	}
	if h.After != "" {
		return c.lineAfter(at + strings.IndexByte(c.text[at:], ';'))
	}
	if _, err := c.lineAfter(previous); err != nil {
		return 0, err
	}
	return c.lineOf(previous + strings.Index(c.text[previous:], statement)), nil
}

// lineAfter returns the line that follows the token at the offset, which must end its own.
func (c code) lineAfter(offset int) (int, error) {
	if rest, _, _ := strings.Cut(c.text[offset+1:], "\n"); strings.TrimSpace(rest) != "" {
		return 0, fmt.Errorf("line %d must be split after its %q to make room", c.lineOf(offset)+1, c.text[offset])
	}
	return c.lineOf(offset) + 1, nil
}
