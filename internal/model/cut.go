package model

import (
	"math/bits"
	"strings"

	"reviewfix/internal/outline"
)

const (
	// No server's context is smaller, so a lower count is not to be trusted.
	smallestContext = 500
	// Code takes between about so many bytes a token.
	leastBytesPerToken, mostBytesPerToken = 3, 6
)

// wasCut tells from the tokens that a server counted whether it dropped part of a prompt without a word, as Ollama does.
// Either they are fewer than any tokenizer would give, or they are few and just a context's size:
// a power of two, or the count of a prompt that was cut before.
func (e *endpoint) wasCut(prompt string, counted int) bool {
	isNear := func(size int) bool { return max(counted-size, size-counted) <= size/200 }
	if counted < smallestContext {
		return false
	}
	isTooFew := counted < min(len(outline.Words(prompt))+strings.Count(prompt, "\n"), len(prompt)/mostBytesPerToken)
	fillsAContext := isNear(1<<(bits.Len(uint(counted+counted/100))-1)) || isNear(int(e.cutAt.Load()))
	if isTooFew {
		e.cutAt.Store(int64(counted))
	}
	return isTooFew || fillsAContext && counted < len(prompt)/leastBytesPerToken
}
