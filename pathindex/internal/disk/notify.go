package disk

// An Event is a change in a watched folder.
type Event struct {
	Watch int
	// Name has appeared in the folder or, if Removed, has left it.
	Name    string
	Removed bool
	// Moved means that a folder has gone or moved. Watches follow folders, not
	// paths, so any of them may now be looking at the wrong place.
	Moved bool
	// Lost means that events were dropped. Watch is then meaningless.
	Lost bool
}
