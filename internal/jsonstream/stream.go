// Package jsonstream walks a JSON document that is too large to hold, and says where it is faulty.
package jsonstream

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrCutOff means that the input ended inside the document.
var ErrCutOff = errors.New("it is cut off")

// Stream is a position in a document. A null counts as an empty object or array.
type Stream struct{ decoder *json.Decoder }

// New starts before the document's first value.
func New(input io.Reader) *Stream { return &Stream{json.NewDecoder(input)} }

// Object calls member for each key of the next value. It must consume the key's value.
func (s *Stream) Object(member func(key string) error) error {
	return s.group('{', "an object", func() error {
		token, err := s.decoder.Token()
		if err != nil {
			return s.explain(err)
		}
		key, _ := token.(string)
		return member(key)
	})
}

// Array calls item for each item of the next value. It must consume the item.
func (s *Stream) Array(item func() error) error { return s.group('[', "an array", item) }

// Each decodes the items of an array one at a time. A null item is a zero one.
func Each[T any](s *Stream, use func(*T)) error {
	return s.Array(func() error {
		item := new(T)
		err := s.Decode(item)
		if err == nil {
			use(item)
		}
		return err
	})
}

// Decode consumes the next value. The decoder refuses one that is nested more than 10,000 deep.
func (s *Stream) Decode(value any) error { return s.explain(s.decoder.Decode(value)) }

// Skip consumes the next value and drops it.
func (s *Stream) Skip() error { return s.Decode(&dropped{}) }

type dropped struct{}

func (*dropped) UnmarshalJSON([]byte) error { return nil }

// End fails if another document follows. Other text may: golangci-lint prints statistics after its report.
func (s *Stream) End() error {
	if token, _ := s.decoder.Token(); token == json.Delim('{') {
		return fmt.Errorf("a second document starts at byte %d; give each report a file of its own", s.decoder.InputOffset())
	}
	return nil
}

func (s *Stream) group(opening json.Delim, name string, element func() error) error {
	token, err := s.decoder.Token()
	if err != nil || token == nil {
		return s.explain(err)
	}
	if token != opening {
		return fmt.Errorf("%s is expected near byte %d", name, s.decoder.InputOffset())
	}
	for s.decoder.More() {
		if err := element(); err != nil {
			return err
		}
	}
	_, err = s.decoder.Token()
	return s.explain(err)
}

func (s *Stream) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutOff
	}
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return fmt.Errorf("%q cannot be this %s, in the value before byte %d", wrong.Field, wrong.Value, s.decoder.InputOffset())
	}
	if _, is := errors.AsType[*json.SyntaxError](err); is {
		if strings.Contains(err.Error(), "exceeded max depth") {
			return errors.New("its values are nested more than 10000 deep")
		}
		return fmt.Errorf("%w or damaged: the JSON after byte %d is not valid (%w)", ErrCutOff, s.decoder.InputOffset(), err)
	}
	return err
}
