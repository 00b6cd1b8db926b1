package dataset

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"reviewfix/internal/text"
)

// maxLineSize leaves room for the largest source file, before and after, with escapes.
const maxLineSize = 8 * text.MaxSourceSize

// ReadFile reads a data set.
func ReadFile(file string) ([]Record, error) {
	input, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	return Read(input, file)
}

// Read reads a data set in JSON Lines. Its errors start with name and the line.
// A record without an id gets its line number as one.
func Read(input io.Reader, name string) ([]Record, error) {
	var records []Record
	scanner := bufio.NewScanner(text.Decoded(input))
	scanner.Buffer(nil, maxLineSize)
	number := 1
	for ; scanner.Scan(); number++ {
		// Files that were joined with cat keep each one's byte order mark.
		line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte(text.ByteOrderMark)))
		if len(line) == 0 {
			continue
		}
		record, err := decode(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		if record.ID == "" {
			record.ID = strconv.Itoa(number)
		}
		records = append(records, record)
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s:%d: the line is longer than %d MB: a data set has one record a line", name, number, maxLineSize>>20)
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	return records, nil
}

func decode(line []byte) (Record, error) {
	var fields struct {
		Record
		After *string         `json:"after"` // It may be empty, but not absent.
		ID    json.RawMessage `json:"id"`    // A database's export has a number.
	}
	err := json.Unmarshal(line, &fields)
	var wrongType *json.UnmarshalTypeError
	switch {
	case errors.As(err, &wrongType) && wrongType.Field != "":
		field := strings.TrimPrefix(wrongType.Field, "Record.")
		return Record{}, fmt.Errorf("%q holds a JSON %s where %s is expected", field, wrongType.Value, wrongType.Type)
	case wrongType != nil:
		return Record{}, fmt.Errorf("the line is a JSON %s: a data set has one JSON object a line", wrongType.Value)
	case err != nil:
		return Record{}, fmt.Errorf("%w: a data set has one JSON object a line", err)
	case fields.After == nil:
		return Record{}, errors.New(`"after" is missing: it must hold the code after the fix`)
	}
	fields.Record.After = *fields.After
	if json.Unmarshal(fields.ID, &fields.Record.ID) != nil {
		fields.Record.ID = string(fields.ID)
	}
	err = fields.complete()
	return fields.Record, err
}

// Write writes records as JSON Lines, each with the version and in one write.
func Write(output io.Writer, records ...Record) error {
	encoder := newEncoder(output)
	for _, record := range records {
		record.Version = Version
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return nil
}

// WriteFile puts a whole data set in place or, if it fails, leaves the old one.
func WriteFile(file string, records []Record) error {
	var content bytes.Buffer
	if err := Write(&content, records...); err != nil {
		return err
	}
	return text.WriteFile(file, content.Bytes(), 0o644)
}

func newEncoder(output io.Writer) *json.Encoder {
	encoder := json.NewEncoder(output)
	encoder.SetEscapeHTML(false)
	return encoder
}
