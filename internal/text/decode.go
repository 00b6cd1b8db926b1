package text

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoded reads an input file as UTF-8, following its byte order mark if it has one.
// It is not for source files, whose bytes stay as they are.
func Decoded(input io.Reader) io.Reader {
	return transform.NewReader(input, unicode.BOMOverride(transform.Nop))
}
