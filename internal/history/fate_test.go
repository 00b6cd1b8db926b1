package history

import (
	"strings"
	"testing"

	"reviewfix/repair"
)

// Each word is a line, and an underscore is a space.
func TestFates(t *testing.T) {
	const then = "f( x } g( x } h( x }"
	for _, c := range []struct {
		lines, later string
		want         Fate
	}{
		{"y", then, Standing},
		{"y", "f( x } g( y } h( x }", Applied},
		{"y", "new f( x } g( __y } h( x }", Applied},
		{"y", "g( y } h( x } f( x }", Applied},
		{"y", "f( y } h( y } g( x }", Standing},
		{"y", "f( y } g( z } h( y }", Rewritten},
		{"y", "f( x } h( y }", Rewritten},
		{"y", "f( x } g( z } h( y }", Rewritten},
		{"y", "f( x } G( y ) h( x }", Applied},
		{"y", "", Rewritten},
		{"", "f( x } g( } h( x }", Applied},
		{"", "f( x } g( z } h( x }", Rewritten},
		{"x y", "f( x } g( x y } h( x }", Applied},
		{"x y", "f( x y } g( x } h( x }", Standing},
		{"x x", "f( x } g( x x } h( x }", Applied},
		{"_x", then, Standing},
		{"_x", "f( x } g( _x } h( x }", Applied},
	} {
		source := func(words string) string { return strings.NewReplacer(" ", "\n", "_", " ").Replace(words + " ") }
		hunk := repair.Hunk{StartLine: 5, EndLine: 5}
		if c.lines != "" {
			hunk.Lines = strings.Split(strings.TrimSuffix(source(c.lines), "\n"), "\n")
		}
		if got := FateOf([]repair.Hunk{hunk}, []byte(source(then)), []byte(source(c.later))); got != c.want {
			t.Errorf("%q for line 5, and then %q: %d, want %d", c.lines, c.later, got, c.want)
		}
	}
}
