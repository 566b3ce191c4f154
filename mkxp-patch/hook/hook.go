// Package hook inserts lines into source files at places named by function,
// and takes them out again. It never changes or removes a line of the source.
//
// A hook file is a list of targets, each with a list of hooks:
//
//	# A comment.
//	file src/display/sprite.cpp
//	hook in=Sprite::draw
//	for What it is for, which goes into the comment of its first line.
//	+ the line to insert
//
// "file PATH optional" is a target that a fork may lack. The words after "hook"
// say where its lines go:
//
//	includes          after the first #include outside any #if but the guard
//	members=Class     at the start of a class's body
//	in=Class::name    at the start of a function; Class::* is every method
//	  with=word       only overloads whose parameters mention the word
//	  except=a,b      with Class::*, methods to leave alone
//	  before=word     before the first statement that mentions the word
//	  after=word      after it; with Class::*, both pass over methods without one
//	  optional        nowhere, if the fork lacks the function or the word
//	  params=N        nowhere, unless the function has so many parameters
//	  uses=a,b        nowhere, if the function uses a member of p-> that is not listed
//	  has=word        nowhere, unless the file mentions the word; lacks=word is the reverse
//	line=text         in a build file, before the first line that holds the text
//	end               at the end of a build file
package hook

import (
	"errors"
	"fmt"
	"strings"
)

// A Target is one file of the player and the hooks that enter it.
type Target struct {
	Path     string
	Optional bool
	Hooks    []Hook
}

// A Hook is a few lines and their place. The package comment explains the fields.
type Hook struct {
	Includes, End, Optional         bool
	Members, Line                   string
	In, With, Except, Before, After string
	Params, Uses, Has, Lacks        string
	Purpose                         string
	Lines                           []string
}

// Parse reads a hook file.
func Parse(text string) ([]Target, error) {
	var targets []Target
	for i, line := range strings.Split(text, "\n") {
		var err error
		if targets, err = parseLine(targets, strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return targets, nil
}

func parseLine(targets []Target, line string) ([]Target, error) {
	verb, rest, _ := strings.Cut(line, " ")
	if verb == "" || verb[0] == '#' {
		return targets, nil
	}
	if verb == "file" {
		path, optional := strings.CutSuffix(rest, " optional")
		return append(targets, Target{Path: path, Optional: optional}), nil
	}
	if len(targets) == 0 {
		return nil, errors.New(`expected "file"`)
	}
	target := &targets[len(targets)-1]
	switch {
	case verb == "hook":
		h, err := parseHook(rest)
		target.Hooks = append(target.Hooks, h)
		return targets, err
	case verb == "for" && len(target.Hooks) > 0:
		target.Hooks[len(target.Hooks)-1].Purpose = rest
		return targets, nil
	case verb == "+" && len(target.Hooks) > 0:
		h := &target.Hooks[len(target.Hooks)-1]
		h.Lines = append(h.Lines, rest)
		return targets, nil
	}
	return nil, fmt.Errorf("unexpected %q", verb)
}

func parseHook(words string) (Hook, error) {
	var h Hook
	flags := map[string]*bool{"includes": &h.Includes, "end": &h.End, "optional": &h.Optional}
	values := map[string]*string{
		"members": &h.Members, "line": &h.Line, "in": &h.In, "with": &h.With,
		"except": &h.Except, "before": &h.Before, "after": &h.After,
		"params": &h.Params, "uses": &h.Uses, "has": &h.Has, "lacks": &h.Lacks,
	}
	for word := range strings.FieldsSeq(words) {
		key, value, _ := strings.Cut(word, "=")
		if flag := flags[word]; flag != nil {
			*flag = true
		} else if field := values[key]; field != nil && value != "" {
			*field = value
		} else {
			return h, fmt.Errorf("unknown place %q", word)
		}
	}
	return h, nil
}
