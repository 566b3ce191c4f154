package testing

import "internal/syscall/windows"

// .ci/targets lays this file over Go's package testing. Wine 8.0 lacks the call
// that os.RemoveAll tries first, so no test could clear its temporary folder.
// Kirin itself does not use os.RemoveAll.
func init() { windows.TestDeleteatFallback = true }
