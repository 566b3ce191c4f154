package rxdata

// Map returns an RPG::Map with three layers of cells.
func Map(tilesetID, width, height int, cells []int16, events ...any) Object {
	silence := New("RPG::AudioFile", "name", "", "volume", 100, "pitch", 100)
	return New("RPG::Map",
		"tileset_id", tilesetID, "width", width, "height", height,
		"autoplay_bgm", false, "bgm", silence, "autoplay_bgs", false, "bgs", silence,
		"encounter_list", []any{}, "encounter_step", 30,
		"data", Table{Sizes: []int{width, height, 3}, Cells: cells}, "events", Numbered(events))
}

// Event returns an RPG::Event with a page for each tile id.
func Event(id int, name string, x, y int, tiles ...int) Object {
	end := []any{}
	var pages []any
	for i, tile := range tiles {
		pages = append(pages, New("RPG::Event::Page",
			"condition", New("RPG::Event::Page::Condition",
				"switch1_valid", false, "switch2_valid", false, "variable_valid", false, "self_switch_valid", i > 0,
				"switch1_id", 1, "switch2_id", 1, "variable_id", 1, "variable_value", 0, "self_switch_ch", "A"),
			"graphic", New("RPG::Event::Page::Graphic",
				"tile_id", tile, "character_name", "", "character_hue", 0,
				"direction", 2, "pattern", 0, "opacity", 255, "blend_type", 0),
			"move_type", 0, "move_speed", 3, "move_frequency", 3,
			"move_route", New("RPG::MoveRoute", "repeat", true, "skippable", false,
				"list", []any{New("RPG::MoveCommand", "code", 0, "parameters", end)}),
			"walk_anime", true, "step_anime", false, "direction_fix", false, "through", false,
			"always_on_top", false, "trigger", 0,
			"list", []any{New("RPG::EventCommand", "code", 0, "indent", 0, "parameters", end)}))
	}
	return New("RPG::Event", "id", id, "name", name, "x", x, "y", y, "pages", pages)
}

// Tilesets returns the contents of Tilesets.rxdata: the images have ids from 1,
// and tables with room for the given number of tile ids.
func Tilesets(tileIDs int, images ...string) []any {
	list := []any{nil}
	flags := Table{Sizes: []int{tileIDs}, Cells: make([]int16, tileIDs)}
	for i, image := range images {
		list = append(list, New("RPG::Tileset",
			"id", i+1, "name", image, "tileset_name", image, "autotile_names", []any{"", "", "", "", "", "", ""},
			"panorama_name", "", "panorama_hue", 0, "fog_name", "", "fog_hue", 0, "fog_opacity", 64,
			"fog_blend_type", 0, "fog_zoom", 200, "fog_sx", 0, "fog_sy", 0, "battleback_name", "",
			"passages", flags, "priorities", flags, "terrain_tags", flags))
	}
	return list
}
