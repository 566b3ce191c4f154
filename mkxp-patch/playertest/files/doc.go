// Package files tests the bridge's file half from Ruby. With KIRIN_STOCK_PLAYER and
// KIRIN_PATCHED_PLAYER it holds one real player against the other. Without them, the
// wider suite builds the small host in testdata/host, and runs what that can.
package files
