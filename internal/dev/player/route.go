package player

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"kirin/engine"
	"kirin/tilesets/audit"
)

// Walking returns r set up to walk a route: with an Essentials game's own scripts,
// or else through the native Tilemap. The steps are those of scripts/route.rb, and
// "all" or "every:N" for a tour of each, or each Nth, optimized map.
func (r Run) Walking(route string, essentials bool) (Run, error) {
	steps := strings.Fields(route)
	for i, step := range steps {
		stride := 1
		if _, err := fmt.Sscanf(step, "every:%d", &stride); (err != nil || stride < 1) && step != "all" {
			continue
		}
		var err error
		if steps[i], err = optimizedMaps(r.Game, stride); err != nil {
			return r, err
		}
	}
	walker := Script("tilemap.rb")
	if essentials {
		walker = Script("scenes.rb") + Script("essentials.rb")
	}
	r.Script, r.Preload = Script("route.rb")+walker, essentials
	r.Env = append([]string{"KIRIN_ROUTE=" + strings.Join(steps, " ")}, r.Env...)
	return r, nil
}

func optimizedMaps(dir string, stride int) (string, error) {
	game, err := engine.OpenFolder(engine.FolderOptions{Options: engine.Options{Dir: dir}})
	if err != nil {
		return "", err
	}
	defer game.Close()
	index := audit.Current(context.Background(), game.Index.FS())
	if index.Err != nil {
		return "", fmt.Errorf("%s is not optimized: %w", dir, index.Err)
	}
	var steps []string
	seen := 0
	for _, m := range index.Maps() {
		if m.Variant == nil {
			continue
		}
		if seen%stride == 0 {
			steps = append(steps, strconv.Itoa(m.ID), "tour")
		}
		seen++
	}
	return strings.Join(steps, " "), nil
}
