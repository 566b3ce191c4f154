// Package packaging has the release's number, and tests what Kirin ships, the way that
// its users take it in.
// kirin-build, below, makes it.
//
// Each test skips without the variables that it needs:
//
//	KIRIN_DIST            a folder that `make dist` filled; every archive in it is tested
//	KIRIN_PLAYER_SOURCES  a list, like PATH, of checkouts of mkxp-z's Android forks
//	ANDROID_NDK_HOME      an NDK
//
// .ci/packages and .ci/targets run them, and name the programs that they need.
package packaging
