package main

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A call that is not in the list would link the player to libkirin, unnoticed.
func TestTheBridgeListsTheFunctionsThatItCalls(t *testing.T) {
	listed, called := map[string]bool{}, map[string]bool{"kirin_abi_version": true}
	require.NoError(t, eachFile("bridge", func(_, text string) error {
		for _, match := range regexp.MustCompile(`\bF\((kirin_\w+)\)`).FindAllStringSubmatch(text, -1) {
			listed[match[1]] = true
		}
		// What follows "new" is a type.
		for _, match := range regexp.MustCompile(`(new )?\b(kirin_\w+)\(`).FindAllStringSubmatch(text, -1) {
			if match[1] == "" {
				called[match[2]] = true
			}
		}
		return nil
	}))
	assert.Equal(t, called, listed, "KIRIN_FUNCTIONS in bridge/library.h")
}
