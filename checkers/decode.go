package checkers

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"reviewfix/internal/jsonstream"
	"reviewfix/internal/patch"
	"reviewfix/internal/text"
	"reviewfix/sarif"
)

// maxReportSize is the largest report that is read, in bytes.
const maxReportSize = 1 << 30

var (
	errTooLarge = fmt.Errorf("it is larger than %d MB; write one report for each module", maxReportSize>>20)
	errEmpty    = errors.New("it is empty; see whether the analyzer ran to its end")
	errNoReport = errors.New("it is not a report: give SARIF, PMD's, SpotBugs' or Checkstyle's XML, golangci-lint's JSON, or a diff")
)

// golangciOpening matches either key of golangci-lint's JSON. SARIF has neither.
var golangciOpening = regexp.MustCompile(`^\{\s*"(Issues|Report)"`)

// decoded is a report that has been read, and not yet compared with any source file.
type decoded interface {
	placeIn(*checkout, origin) Report
}

type findingsReport sarif.Log

func (f findingsReport) placeIn(c *checkout, from origin) Report { return c.place(sarif.Log(f), from) }

func decodeFile(name string) (decoded, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxReportSize {
		return nil, errTooLarge
	}
	// A pipe has no size to ask for.
	limited := &io.LimitedReader{R: file, N: maxReportSize + 1}
	report, err := decode(limited, filepath.Base(name))
	if failed, is := errors.AsType[*fs.PathError](err); is {
		err = failed.Err
	}
	switch {
	case limited.N == 0:
		err = errTooLarge
	case errors.Is(err, jsonstream.ErrCutOff):
		err = fmt.Errorf("%w; see whether the analyzer ran to its end, or have it write another format", err)
	}
	return report, err
}

// decode tells the format by the opening bytes.
func decode(input io.Reader, name string) (decoded, error) {
	const window = 64 << 10
	buffered := bufio.NewReaderSize(text.Decoded(input), window)
	head, err := buffered.Peek(window)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var log sarif.Log
	switch head = bytes.TrimSpace(head); {
	case len(head) == 0 && (path.Ext(name) == ".diff" || path.Ext(name) == ".patch"):
		return diffReport{name: name}, nil
	case len(head) == 0:
		return nil, errEmpty
	case golangciOpening.Match(head):
		log, err = decodeGolangci(buffered)
	case head[0] == '{':
		log, err = sarif.Read(buffered)
	case head[0] == '<':
		log, err = decodeXML(buffered)
	case patch.Opens(head):
		return decodeDiff(buffered, name)
	default:
		return nil, errNoReport
	}
	return findingsReport(log), err
}

func decodeDiff(input io.Reader, name string) (decoded, error) {
	const maxSize = 64 << 20
	diff, err := io.ReadAll(io.LimitReader(input, maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(diff) > maxSize {
		return nil, fmt.Errorf("it is a diff of more than %d MB; write one for each module", maxSize>>20)
	}
	files, err := patch.Parse(diff)
	if err != nil {
		return nil, fmt.Errorf("it is not a whole diff: %s", strings.TrimPrefix(err.Error(), "gitdiff: "))
	}
	return diffReport{name, files}, nil
}
