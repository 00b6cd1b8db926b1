package text

import (
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// CharsetReader follows the encoding that an XML file declares. UTF-16 has been decoded already, by its byte order mark.
func CharsetReader(name string, input io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(name), "utf") {
		return input, nil
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(input), nil
}
