// Package files tests the game index inside a real player, beside a stock one.
// The tests skip unless KIRIN_STOCK_PLAYER and KIRIN_PATCHED_PLAYER name the two.
package files
