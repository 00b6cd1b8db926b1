package cli

import "testing"

func TestGarbagePercent(t *testing.T) {
	for _, c := range []struct{ megabytes, findings, want int }{
		{16, 1000, 300}, {320, 1000, 110}, {16, 50_000, 300}, {125, 50_000, 60}, {500, 50_000, 20},
	} {
		if got := garbagePercent(int64(c.megabytes)<<20, c.findings); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
