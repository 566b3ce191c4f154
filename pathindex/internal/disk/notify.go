package disk

// An Event is a change in a watched folder.
type Event struct {
	Watch int
	// Name has appeared in the folder or, if Removed, has left it.
	Name     string
	Removed  bool
	Deleted  bool // and not moved away
	IsFolder bool
	// Recheck means that the folder itself was removed.
	Recheck bool
	// Moved means that a folder has moved. Watches follow folders, not
	// paths, so any of them may now be looking at the wrong place.
	Moved bool
	// Lost means that events were dropped, that a file system was mounted or unmounted,
	// or that a folder's permissions may have changed. Watch is then meaningless.
	Lost bool
}
