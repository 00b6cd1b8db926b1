package git_test

import (
	"reflect"
	"strings"
	"testing"

	"reviewfix/internal/git"
)

func TestCompareGivesGitsHunks(t *testing.T) {
	before := numbered("l", 30)
	after := strings.NewReplacer("l10\n", "a\nb\n", "l20\n", "").Replace(before) + "end\n"
	want := git.File{
		Path: "f", OldPath: "f", Hunks: []git.Hunk{{First: 7, Last: 14}, {First: 18, Last: 23}, {First: 28, Last: 31}},
		Added: []int{10, 11, 31}, Removed: []git.Removal{{After: 9, Text: "l10"}, {After: 20, Text: "l20"}},
	}
	if got := git.Compare("f", "", []byte(before), []byte(after)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
