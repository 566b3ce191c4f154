package hook

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A ">" line is where a case's hook must go; the others' markers are removed.
const source = `#ifndef GUARD
#ifdef OTHER
#include "other.h"
#endif
#include "first.h"
>includes
#include "second.h"
/* void Lamp::glow() { not this } */
class Lamp;
struct Inner : Base
{
>members=Inner
	void tick() {
>in=Inner::tick
		const char *brace = "} \" {"; // glow() {
	}
};
Lamp::Lamp(int watts) : watts(watts), on(false)
{
>in=Lamp::Lamp with=watts
}
Lamp::Lamp(const char *name)
{
	if (name) { tick(); }
	try {
>in=Lamp::Lamp with=name before=load
		shelf()
			.load(name);
>in=Lamp::Lamp with=name after=load
	} catch (...) {}
}
void Lamp::glow() const {
>in=Lamp::* except=Lamp,dim
#if A
	if (a) {
#else
	if (b) {
#endif
	}
>in=Lamp::glow before=shine
	shine('}');
}
void Lamp::dim() { flicker(); }
METHOD(lampOff){
>in=lampOff
	if (lit)
		cool();
	else
		wait();
#ifdef LOUD
	click();
#endif
}
#endif
>end
`

func expect(place string) string {
	var out strings.Builder
	for line := range strings.Lines(source) {
		if line == ">"+place+"\n" {
			out.WriteString("HOOK // kirin-hook\n")
		} else if line[0] != '>' {
			out.WriteString(line)
		}
	}
	return out.String()
}

func target(t *testing.T, path, place string) Target {
	targets, err := Parse("# A comment.\nfile " + path + "\nhook " + place + "\n+ HOOK\n")
	require.NoError(t, err)
	return targets[0]
}

func TestPlaces(t *testing.T) {
	forms := map[string]func(string) string{
		"LF":          func(s string) string { return s },
		"CRLF":        func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"no last end": func(s string) string { return strings.TrimSuffix(s, "\n") },
	}
	for line := range strings.Lines(source) {
		place, isCase := strings.CutPrefix(strings.TrimSpace(line), ">")
		if !isCase {
			continue
		}
		for name, form := range forms {
			t.Run(place+"/"+name, func(t *testing.T) {
				original := form(expect(""))
				patched, err := target(t, "lamp.cpp", place).Apply(original)
				require.NoError(t, err)
				untab := strings.NewReplacer("\t", "").Replace
				require.Equal(t, untab(form(expect(place))), untab(patched))

				again, err := target(t, "lamp.cpp", place).Apply(patched)
				require.NoError(t, err)
				require.Equal(t, patched, again)
				require.Equal(t, original, Strip(patched))
			})
		}
	}
}

func TestAHookWithNoPlaceNamesFileAndFunction(t *testing.T) {
	for place, want := range map[string]string{
		"in=Lamp::burn":           "lamp.cpp: function Lamp::burn: not found",
		"in=Lamp::Lamp with=volt": "lamp.cpp: function Lamp::Lamp: not found",
		"in=Lamp::glow after=a1":  "lamp.cpp: function Lamp::glow at line 26: no statement mentions a1",
		"in=Lamp::*":              `lamp.cpp: function Lamp::dim at line 35: line 35 must be split after its '{' to make room`,
		"in=lampOff after=cool":   "lamp.cpp: function lampOff at line 36: the statement that mentions cool is conditional",
		"in=lampOff before=wait":  "lamp.cpp: function lampOff at line 36: the statement that mentions wait is conditional",
		"in=lampOff before=click": "lamp.cpp: function lampOff at line 36: the statement that mentions click is conditional",
		"members=Lamp":            "lamp.cpp: class Lamp: not found",
		"line=nowhere":            "lamp.cpp: no line holds nowhere",
	} {
		_, err := target(t, "lamp.cpp", place).Apply(expect(""))
		require.Regexp(t, "^"+want+`\.\n  The hook is: HOOK\n  Give that place`, err.Error())
	}
}

func TestAHookStaysOutOfAFunctionThatItDoesNotSuit(t *testing.T) {
	const lamp = "void Lamp::glow(int watts, int hue)\n{\n\tshine(p->bulb, p -> shade, top->wire); // p->cord, dimmer\n}\n"
	for condition, want := range map[string]int{
		"params=2": 1, "params=1": 0, "uses=bulb,shade,plug": 1, "uses=bulb": 0,
		"has=shine": 1, "has=dimmer": 0, "lacks=dimmer": 1, "lacks=shine": 0,
	} {
		got, err := target(t, "lamp.cpp", "in=Lamp::glow "+condition).Apply(lamp)
		require.NoError(t, err)
		require.Equal(t, want, strings.Count(got, "HOOK"), condition)
	}
}

func TestAnOptionalHookGoesWhereItCan(t *testing.T) {
	for place, want := range map[string]int{
		"in=Lamp::Lamp with=name after=load": 1,
		"in=Lamp::glow after=a1":             0,
		"in=Lamp::burn":                      0,
	} {
		got, err := target(t, "lamp.cpp", place+" optional").Apply(expect(""))
		require.NoError(t, err)
		require.Equal(t, want, strings.Count(got, "HOOK"), place)
	}
}

func TestBuildFile(t *testing.T) {
	patched, err := target(t, "meson.build", "line=go('a')").Apply("# go('a') later\ngo('ab')\n  go('a')\n")
	require.NoError(t, err)
	require.Equal(t, "# go('a') later\ngo('ab')\n  HOOK # kirin-hook\n  go('a')\n", patched)
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"hook end":               `line 1: expected "file"`,
		"file a\n+ x":            `line 2: unexpected "+"`,
		"file a\nhook somewhere": `line 2: unknown place "somewhere"`,
	} {
		_, err := Parse(text)
		require.EqualError(t, err, want)
	}
}
