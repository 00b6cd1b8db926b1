package proc

import "regexp"

// Tail keeps at least the last two megabytes of a program's output.
type Tail struct{ kept []byte }

func (t *Tail) Write(chunk []byte) (int, error) {
	const limit = 2 << 20
	if t.kept = append(t.kept, chunk...); len(t.kept) > 2*limit {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-limit:]...)
	}
	return len(chunk), nil
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// String is the output without its colours.
func (t *Tail) String() string { return string(colour.ReplaceAll(t.kept, nil)) }
