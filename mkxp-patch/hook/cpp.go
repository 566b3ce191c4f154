package hook

import (
	"regexp"
	"strings"
)

// code is C++ source with everything but its tokens blanked out: comments,
// literals, preprocessor lines, and #else branches, whose braces may repeat
// those of the #if. Offsets and line ends are those of the source.
type code struct {
	text string
	// conditional holds, for each line, how many #if blocks enclose it.
	conditional []int
	// includes holds the line of each #include.
	includes []int
}

// A span is the offsets of a pair of brackets.
type span struct{ open, close int }

// A function is a definition: its name, its parameter list and its body.
type function struct {
	name, params string
	body         span
}

var (
	notTokens = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|R"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	directive = regexp.MustCompile(`^\s*#\s*(\w*)`)
	// afterParams is what may stand between a parameter list and a body.
	afterParams = regexp.MustCompile(`^(?:\s|const\b|noexcept\b|override\b)*(?::[^{};]*)?\{`)
)

func blank(s string) string {
	out := []byte(s)
	for i, c := range out {
		if c != '\n' {
			out[i] = ' '
		}
	}
	return string(out)
}

func scan(source string) code {
	var c code
	var inElse []bool // one for each open #if
	continued := false
	lines := strings.SplitAfter(notTokens.ReplaceAllStringFunc(source, blank), "\n")
	for i, line := range lines {
		match := directive.FindStringSubmatch(line)
		if match != nil && !continued {
			switch name := match[1]; {
			case name == "include":
				c.includes = append(c.includes, i)
			case strings.HasPrefix(name, "if"):
				inElse = append(inElse, len(inElse) > 0 && inElse[len(inElse)-1])
			case strings.HasPrefix(name, "el") && len(inElse) > 0:
				inElse[len(inElse)-1] = true
			case name == "endif" && len(inElse) > 0:
				inElse = inElse[:len(inElse)-1]
			}
		}
		preprocessor := match != nil || continued
		continued = preprocessor && strings.HasSuffix(strings.TrimSpace(line), `\`)
		if preprocessor || len(inElse) > 0 && inElse[len(inElse)-1] {
			lines[i] = blank(line)
		}
		c.conditional = append(c.conditional, len(inElse))
	}
	c.text = strings.Join(lines, "")
	return c
}

func (c code) lineOf(offset int) int {
	return strings.Count(c.text[:offset], "\n")
}

// brackets returns the pair that opens at the offset. An unclosed one ends with the text.
func (c code) brackets(open int) span {
	depth := 0
	for i := open; i < len(c.text); i++ {
		switch c.text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			if depth--; depth == 0 {
				return span{open, i}
			}
		}
	}
	return span{open, len(c.text) - 1}
}

// class returns the body of a class or struct.
func (c code) class(name string) (span, bool) {
	at := regexp.MustCompile(`\b(?:class|struct)\s+` + regexp.QuoteMeta(name) + `\b[^;{()]*\{`).FindStringIndex(c.text)
	if at == nil {
		return span{}, false
	}
	return c.brackets(at[1] - 1), true
}

// functions returns the definitions of a function, which may be named
// Class::name, Class::*, or as the argument of a macro that declares it.
func (c code) functions(name string) []function {
	whole := span{0, len(c.text)}
	class, method, qualified := strings.Cut(name, "::")
	if !qualified {
		quoted := regexp.QuoteMeta(name)
		return append(c.definitions(whole, `\b(`+quoted+`)\s*(\()`),
			c.definitions(whole, `\b([A-Z_]+)(\()\s*`+quoted+`\s*\)`)...)
	}
	if method = regexp.QuoteMeta(method); method == `\*` {
		method = `\w+`
	}
	found := c.definitions(whole, `\b`+regexp.QuoteMeta(class)+`::(`+method+`)\s*(\()`)
	if body, ok := c.class(class); ok && len(found) == 0 {
		return c.definitions(body, `\b(`+method+`)\s*(\()`)
	}
	return found
}

// definitions takes a pattern whose groups are a name and its opening parenthesis.
func (c code) definitions(within span, pattern string) []function {
	var found []function
	text := c.text[within.open:within.close]
	for _, at := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(text, -1) {
		params := c.brackets(within.open + at[4])
		if gap := afterParams.FindStringIndex(c.text[params.close+1:]); gap != nil {
			found = append(found, function{
				name:   text[at[2]:at[3]],
				params: c.text[params.open:params.close],
				body:   c.brackets(params.close + gap[1]),
			})
		}
	}
	return found
}

// indexWord returns the offset of a whole word in text, or -1.
func indexWord(text, word string) int {
	if at := regexp.MustCompile(`\b` + regexp.QuoteMeta(word) + `\b`).FindStringIndex(text); at != nil {
		return at[0]
	}
	return -1
}
