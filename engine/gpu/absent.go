//go:build !gl || !cgo

package gpu

func openDriver(*Info) (driver, error) { return nil, ErrNotBuilt }
