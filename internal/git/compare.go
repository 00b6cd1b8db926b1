package git

import "reviewfix/internal/text"

const contextLines = 3

// Compare works out what a change did to a file from its two texts, for when there is no diff to read.
func Compare(path, oldPath string, before, after []byte) File {
	file, oldLines, count := newFile(path, oldPath, nil), text.NewLines(before), text.NewLines(after).Count()
	show := func(first, last int) {
		first, last = max(first-contextLines, 1), min(last+contextLines, count)
		if n := len(file.Hunks); n > 0 && first <= file.Hunks[n-1].Last+1 {
			file.Hunks[n-1].Last = last
		} else if first <= last {
			file.Hunks = append(file.Hunks, Hunk{first, last})
		}
	}
	reached := 0
	for old, line := range append(MapLines(before, after), count+1) {
		if line == 0 {
			file.Removed = append(file.Removed, Removal{reached, oldLines.Text(old + 1)})
			show(reached+1, reached)
			continue
		}
		for reached++; reached < line; reached++ {
			file.Added = append(file.Added, reached)
			show(reached, reached)
		}
	}
	return file
}
