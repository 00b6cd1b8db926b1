package gate

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// pathEnds are the characters that may end a path in a variable or a script.
const pathEnds = " \t\r\n\"'`:;,=()[]{}<>|&"

// intoCopy leads each absolute path in a text that names a place in the checkout to that place in the copy, whatever
// links it passes through. A build that followed it would write into the user's tree, and try the unchanged code.
func (s *scratch) intoCopy(text string) string {
	var result strings.Builder
	for start := 0; start < len(text); {
		length, moved := s.movedPrefix(text[start:])
		if length == 0 {
			length = 1 + strings.IndexAny(text[start:]+" ", pathEnds)
			moved = text[start:min(start+length, len(text))]
		}
		result.WriteString(moved)
		start += length
	}
	return result.String()
}

// movedPrefix finds the shortest start of a text that is a path into the checkout. Its length is 0 if there is none.
func (s *scratch) movedPrefix(text string) (length int, moved string) {
	const longestName = 255
	if !filepath.IsAbs(text[:min(len(text), longestName)]) || strings.HasPrefix(text, string(s.home)) {
		return 0, ""
	}
	for end, folder := 1, 0; end <= len(text) && end-folder <= longestName; end++ {
		isSeparator := end < len(text) && os.IsPathSeparator(text[end])
		if end < len(text) && !isSeparator && !strings.ContainsRune(pathEnds, rune(text[end])) {
			continue
		}
		resolved, err := filepath.EvalSymlinks(text[:end])
		if inside, _ := filepath.Rel(s.root, resolved); err == nil && filepath.IsLocal(inside) {
			return end, filepath.Join(s.dir, inside)
		}
		if isSeparator && err != nil {
			break
		}
		if isSeparator {
			folder = end
		}
	}
	return 0, ""
}

// installRecord matches the files in which pip, uv, Poetry and Hatch note where an editable package lies.
var installRecord = regexp.MustCompile(`\.(pth|egg-link)$|^_+editable.*\.py$|^pyvenv\.cfg$`)

// recordsPaths reports whether a file of a Python environment may hold the checkout's path. Its scripts do, to name their Python.
func recordsPaths(file string) bool {
	folder := filepath.Dir(file)
	if name := filepath.Base(folder); name == "bin" || name == "Scripts" {
		_, notVirtual := os.Stat(filepath.Join(folder, "..", "pyvenv.cfg"))
		_, notConda := os.Stat(filepath.Join(folder, "..", "conda-meta"))
		return notVirtual == nil || notConda == nil
	}
	return installRecord.MatchString(filepath.Base(file))
}

// relocate leads the paths in a file of the copy into the copy.
func (s *scratch) relocate(file string) error {
	const largestScript = 1 << 20
	info, err := os.Stat(file)
	if err != nil || info.Size() > largestScript {
		return err
	}
	content, err := os.ReadFile(file)
	if err != nil || bytes.IndexByte(content, 0) >= 0 {
		return err
	}
	interpreter := ""
	if bytes.HasPrefix(content, []byte("#!")) {
		interpreter = "#!"
	}
	moved := interpreter + s.intoCopy(string(content[len(interpreter):]))
	if moved == string(content) {
		return nil
	}
	if err := os.Remove(file); err != nil { // It may be read-only.
		return err
	}
	return os.WriteFile(file, []byte(moved), info.Mode().Perm())
}
