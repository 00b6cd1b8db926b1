package checkers

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"

	"reviewfix/internal/jsonstream"
	"reviewfix/internal/text"
	"reviewfix/sarif"
)

// maxReportSize is the largest report that is read, in bytes.
const maxReportSize = 1 << 30

var (
	errTooLarge = fmt.Errorf("it is larger than %d MB; write one report for each module", maxReportSize>>20)
	errEmpty    = errors.New("it is empty; see whether the analyzer ran to its end")
	errNoReport = errors.New("it is not a report: give SARIF, PMD's or SpotBugs' XML, or golangci-lint's JSON")
)

// golangciOpening matches either key of golangci-lint's JSON. SARIF has neither.
var golangciOpening = regexp.MustCompile(`^\{\s*"(Issues|Report)"`)

func decodeFile(name string) (sarif.Log, error) {
	file, err := os.Open(name)
	if err != nil {
		return sarif.Log{}, errors.Unwrap(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxReportSize {
		return sarif.Log{}, errTooLarge
	}
	// A pipe has no size to ask for.
	limited := &io.LimitedReader{R: file, N: maxReportSize + 1}
	log, err := decode(limited)
	if failed, is := errors.AsType[*fs.PathError](err); is {
		err = failed.Err
	}
	switch {
	case limited.N == 0:
		err = errTooLarge
	case errors.Is(err, jsonstream.ErrCutOff):
		err = fmt.Errorf("%w; see whether the analyzer ran to its end, or have it write another format", err)
	}
	return log, err
}

// decode tells the format by the opening bytes.
func decode(input io.Reader) (sarif.Log, error) {
	const window = 64 << 10
	buffered := bufio.NewReaderSize(text.Decoded(input), window)
	head, err := buffered.Peek(window)
	if err != nil && !errors.Is(err, io.EOF) {
		return sarif.Log{}, err
	}
	switch head = bytes.TrimSpace(head); {
	case len(head) == 0:
		return sarif.Log{}, errEmpty
	case golangciOpening.Match(head):
		return decodeGolangci(buffered)
	case head[0] == '{':
		return sarif.Read(buffered)
	case head[0] == '<':
		return decodeXML(buffered)
	}
	return sarif.Log{}, errNoReport
}
