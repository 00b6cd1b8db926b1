package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// maxCommentSize is the longest line of a comments file, in bytes. GitLab's limit for a note is a million characters.
const maxCommentSize = 8 << 20

func readCommentsFile(file string, root text.Root) ([]repair.Defect, error) {
	input, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("--comments: %w", err)
	}
	defer input.Close()
	return readComments(file, input, root)
}

func readComments(file string, input io.Reader, root text.Root) ([]repair.Defect, error) {
	var comments []repair.Defect
	lines := bufio.NewScanner(text.Decoded(input))
	lines.Buffer(nil, maxCommentSize)
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		comment, err := parseComment(lines.Bytes(), root)
		if err != nil {
			const example = `{"path": "A.java", "start_line": 3, "end_line": 3, "body": "..."}`
			return nil, fmt.Errorf("%s:%d: %w; write each comment on one line, as %s", file, number, err, example)
		}
		comments = append(comments, comment)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("%s:%d: the line is longer than %d MB", file, number, maxCommentSize>>20)
	}
	return comments, lines.Err()
}

func parseComment(line []byte, root text.Root) (repair.Defect, error) {
	var comment struct {
		Path        string  `json:"path"`
		StartLine   int     `json:"start_line"`
		EndLine     int     `json:"end_line"`
		StartColumn int     `json:"start_column"`
		EndColumn   int     `json:"end_column"`
		Body        *string `json:"body"`
	}
	var mistyped *json.UnmarshalTypeError
	if err := json.Unmarshal(line, &comment); errors.As(err, &mistyped) {
		return repair.Defect{}, fmt.Errorf("%s cannot be of type %s", cmp.Or(mistyped.Field, "a comment"), mistyped.Value)
	} else if err != nil {
		return repair.Defect{}, fmt.Errorf("not JSON: %w", err)
	}
	// Hosts give only one of the two for a comment on one line.
	first, last := cmp.Or(comment.StartLine, comment.EndLine), cmp.Or(comment.EndLine, comment.StartLine)
	switch {
	case comment.Path == "":
		return repair.Defect{}, errors.New("path is missing")
	case comment.Body == nil:
		return repair.Defect{}, errors.New("body is missing")
	case first < 1:
		return repair.Defect{}, errors.New("start_line must be 1 or more")
	case last < first:
		return repair.Defect{}, errors.New("end_line is before start_line")
	}
	selection, err := selectionOf(repair.Columns{Start: comment.StartColumn, End: comment.EndColumn}, first == last)
	if err != nil {
		return repair.Defect{}, err
	}
	if inside, err := filepath.Rel(string(root), comment.Path); err == nil && filepath.IsLocal(inside) {
		comment.Path = inside
	}
	return repair.Defect{
		Origin: repair.Reviewer, Message: *comment.Body, StartLine: first, EndLine: last, Selection: selection,
		Path: path.Clean(strings.ReplaceAll(comment.Path, `\`, "/")),
	}, nil
}

// selectionOf is nil for a comment on whole lines.
func selectionOf(columns repair.Columns, isOneLine bool) (*repair.Columns, error) {
	switch {
	case columns == repair.Columns{}:
		return nil, nil
	case columns.Start < 1 || columns.End < 1:
		return nil, errors.New("start_column and end_column go together, and must be 1 or more")
	case isOneLine && columns.End <= columns.Start:
		return nil, errors.New("end_column must be after start_column")
	}
	return &columns, nil
}
