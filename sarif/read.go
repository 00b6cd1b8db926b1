package sarif

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"reviewfix/internal/jsonstream"
	"reviewfix/internal/text"
)

// Read decodes a report as it streams by, and keeps only what a Log holds.
func Read(input io.Reader) (Log, error) {
	var log Log
	hasRuns := false
	stream := jsonstream.New(text.Decoded(input))
	err := stream.Object(func(key string) error {
		switch key {
		case "version":
			return readVersion(stream)
		case "runs":
			hasRuns = true
			return stream.Array(func() error { return readRun(stream, &log) })
		}
		return stream.Skip()
	})
	if err == nil {
		err = stream.End()
	}
	if err == nil && !hasRuns {
		err = errors.New(`it is not a report in SARIF: it has no "runs"`)
	}
	if err != nil {
		return Log{}, err
	}
	return log, nil
}

func readVersion(stream *jsonstream.Stream) error {
	var version any
	if err := stream.Decode(&version); err != nil {
		return err
	}
	if written := fmt.Sprint(version); !strings.HasPrefix(written, "2.1.") {
		return fmt.Errorf("it is not a report in SARIF 2.1.0: its version is %q", text.Shorten(written, 20))
	}
	return nil
}

// readRun holds the results until the run ends, because the tool and its rules may follow them.
func readRun(stream *jsonstream.Stream, log *Log) error {
	var r run
	err := stream.Object(func(key string) error {
		switch key {
		case "tool":
			return readTool(stream, &r)
		case "results":
			r.hasResults = true
			return jsonstream.Each(stream, func(result *result) {
				if result.isOpen() {
					result.shrink()
					r.results = append(r.results, result)
				}
			})
		case "artifacts":
			return jsonstream.Each(stream, func(a *artifact) { r.artifacts = append(r.artifacts, a.Location) })
		case "invocations":
			return stream.Decode(&r.invocations)
		case "originalUriBaseIds":
			return stream.Decode(&r.bases)
		case "columnKind":
			return stream.Decode(&r.columnKind)
		}
		return stream.Skip()
	})
	if err == nil {
		r.addTo(log)
	}
	return err
}

func readTool(stream *jsonstream.Stream, r *run) error {
	return stream.Object(func(key string) error {
		switch key {
		case "driver":
			return readComponent(stream, &r.driver)
		case "extensions":
			return stream.Array(func() error {
				r.extensions = append(r.extensions, component{})
				return readComponent(stream, &r.extensions[len(r.extensions)-1])
			})
		}
		return stream.Skip()
	})
}

// readComponent streams the rules too: PMD repeats a rule's whole manual for each distinct message.
func readComponent(stream *jsonstream.Stream, c *component) error {
	return stream.Object(func(key string) error {
		switch key {
		case "name":
			return stream.Decode(&c.name)
		case "version":
			var version json.RawMessage
			err := stream.Decode(&version)
			c.version = strings.Trim(string(version), `"`)
			return err
		case "globalMessageStrings":
			return stream.Decode(&c.messages)
		case "rules":
			return jsonstream.Each(stream, func(rule *rule) {
				rule.shrink()
				c.rules = append(c.rules, rule)
			})
		}
		return stream.Skip()
	})
}
