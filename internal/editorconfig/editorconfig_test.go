package editorconfig

import (
	"testing"

	"reviewfix/internal/workspace"
)

func TestOf(t *testing.T) {
	files := workspace.InMemory(map[string][]byte{
		".editorconfig": []byte("\ufeffroot = true\r\n\r\n[*]\r\nindent_size = 2\r\nmax_line_length = " +
			"100\r\n[Tab*.java]\r\nINDENT_STYLE = Tab\r\n"),
		"near/.editorconfig":   []byte("[*.{java,kt}]\nindent_size = 3\nmax_line_length = off\n[deep/**]\nindent_size = 999999999\n"),
		"alone/.editorconfig":  []byte("root = true\n[*]\nindent_size = tab\ntab_width = 8\n"),
		"broken/.editorconfig": []byte("[*\nindent_size"),
		"A.java":               nil, "src/Tabs.java": nil, "near/A.java": nil, "near/deep/A.java": nil, "alone/A.java": nil,
		"broken/A.java": nil,
	})
	for path, want := range map[string]struct {
		indent string
		length int
	}{
		"A.java": {"  ", 100}, "src/Tabs.java": {"\t", 100}, "near/A.java": {"   ", 0}, "near/deep/A.java": {"", 0},
		"alone/A.java": {"        ", 0}, "broken/A.java": {"  ", 100},
	} {
		file, _ := files.File(path)
		if got := Of(file); got.Indent() != want.indent || got.LineLength() != want.length {
			t.Errorf("%s has %v, not %+v", path, got, want)
		}
	}
}
