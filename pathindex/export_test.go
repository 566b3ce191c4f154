package pathindex

// Helpers for the tests in package pathindex_test. Those start a player, through
// a package that imports this one.
var (
	Tree     = tree
	FileWith = fileWith
	Members  = members
	Loaded   = loaded
	Best     = resolve
	Read     = read
)
