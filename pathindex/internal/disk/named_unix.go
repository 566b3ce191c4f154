//go:build unix

package disk

// FindsStems says whether Named also finds a name with extensions added.
const FindsStems = false

// Named returns, without listing the folder, the names in it that a request may
// mean. This system can only be asked about the name itself, which may be absent.
func Named(_ Path, name string) ([]string, error) { return []string{name}, nil }

// MayBeAlias reports whether a path that is in no listing may still open. None does here.
func MayBeAlias(string) bool { return false }
