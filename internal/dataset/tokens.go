package dataset

import (
	"io"
	"slices"

	"reviewfix/internal/pointer"
)

// WriteTokens exports records for training the local model: a line that describes them, then a line for each.
// It returns how many have a fix that the model can learn.
func WriteTokens(output io.Writer, records []Record, settings pointer.Settings) (learnable int, err error) {
	header := pointer.Header{Version: pointer.Version, Settings: settings, FileTypes: []string{}}
	for _, record := range records {
		if fileType := pointer.FileType(record.File()); !slices.Contains(header.FileTypes, fileType) {
			header.FileTypes = append(header.FileTypes, fileType)
		}
	}
	encoder := newEncoder(output)
	if err := encoder.Encode(header); err != nil {
		return 0, err
	}
	for _, record := range records {
		problem := record.Problem()
		example := settings.Example(problem.Request, problem.Fixed)
		if len(example.Changes) > 0 {
			learnable++
		}
		if err := encoder.Encode(example); err != nil {
			return 0, err
		}
	}
	return learnable, nil
}
