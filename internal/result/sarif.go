package result

import (
	"bytes"
	"io"

	"reviewfix/sarif"
)

// WriteSARIF writes the defects that have a suggestion, each with it as its fix. The files must be unchanged.
func (r Result) WriteSARIF(w io.Writer) error {
	var document bytes.Buffer
	if err := sarif.Write(&document, string(r.Root), r.OnlyUTF8().Suggestions, nil); err != nil {
		return err
	}
	_, err := document.WriteTo(inertJSON{w})
	return err
}
