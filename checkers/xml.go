package checkers

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"reviewfix/internal/jsonstream"
	"reviewfix/internal/text"
	"reviewfix/sarif"
)

// maxNesting is how deep the elements of a report may lie. The JSON decoder has the same limit.
const maxNesting = 10_000

// xmlFormat collects a log from the elements of a report.
type xmlFormat interface {
	// element may consume the element that it is given, or leave its children to later calls.
	element(*xml.Decoder, xml.StartElement) error
	log() sarif.Log
}

func decodeXML(input io.Reader) (sarif.Log, error) {
	raw := xml.NewDecoder(input)
	raw.CharsetReader = text.CharsetReader
	tokens := &shallowTokens{decoder: raw}
	decoder := xml.NewTokenDecoder(tokens)
	var format xmlFormat
	for format == nil || tokens.depth > 0 {
		token, err := decoder.Token()
		if start, is := token.(xml.StartElement); is {
			if format == nil {
				format, err = formatOf(start)
			} else {
				err = format.element(decoder, start)
			}
		}
		if errors.Is(err, io.EOF) || err != nil && strings.Contains(err.Error(), "unexpected EOF") {
			return sarif.Log{}, jsonstream.ErrCutOff
		}
		if err != nil {
			line, _ := raw.InputPos()
			return sarif.Log{}, fmt.Errorf("line %d: %w", line, err)
		}
	}
	// Other text may follow, such as a build's last words.
	for token, err := raw.RawToken(); err == nil; token, err = raw.RawToken() {
		if _, is := token.(xml.StartElement); is {
			line, _ := raw.InputPos()
			return sarif.Log{}, fmt.Errorf("a second document starts at line %d; give each report a file of its own", line)
		}
	}
	return format.log(), nil
}

func formatOf(root xml.StartElement) (xmlFormat, error) {
	switch root.Name.Local {
	case "pmd":
		return &pmdXML{version: attribute(root, "version")}, nil
	case "BugCollection":
		return &spotBugsXML{details: map[string]string{}}, nil
	case "checkstyle":
		return &checkstyleXML{version: attribute(root, "version")}, nil
	}
	return nil, errNoReport
}

// shallowTokens refuses deep nesting, which the decoder limits only inside the values that it fills.
type shallowTokens struct {
	decoder *xml.Decoder
	depth   int
}

func (s *shallowTokens) Token() (xml.Token, error) {
	token, err := s.decoder.RawToken()
	switch token.(type) {
	case xml.StartElement:
		if s.depth++; s.depth > maxNesting {
			return nil, fmt.Errorf("its elements are nested more than %d deep", maxNesting)
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}

func attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// pathsOf makes the Paths of a finding from a plain path, which may be missing.
func pathsOf(path string) []string {
	if path == "" {
		return nil
	}
	return []string{path}
}
