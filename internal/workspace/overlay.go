package workspace

import "reviewfix/repair"

// Overlay is the workspace as it would be with some edits made. It holds them by path, in order and without overlap.
type Overlay map[string][]repair.Edit

// Place is a range of bytes in a file.
type Place struct {
	Path       string
	Start, End int
}

// Text returns a file with an overlay's edits made.
func (f *File) Text(overlay Overlay) ([]byte, error) {
	if len(overlay[f.Path]) == 0 {
		return f.Source, nil
	}
	return repair.Apply(f.Source, overlay[f.Path])
}
