package gitlab

import (
	"fmt"
	"path"
	"strconv"

	api "gitlab.com/gitlab-org/api/client-go/v3"

	"reviewfix/internal/review"
	"reviewfix/repair"
)

// maxOffset is how far a suggestion reaches from its note's line. GitLab silently clamps a larger offset.
const maxOffset = 100

// Place implements review.Host.
func (*Host) Place(file review.File, hunks []repair.Hunk, thread *review.Thread) (string, bool) {
	// GitLab drops every CR from a note, and takes only the last line's ending from the file.
	mixesEndings := len(hunks[0].Lines) > 1 && file.CRLF
	if len(hunks) != 1 || path.Ext(hunks[0].Path) == ".ipynb" || mixesEndings || review.IsBlank(hunks[0].Lines) {
		return "", false
	}
	hunk := hunks[0]
	var line int
	switch {
	case thread == nil && file.Path != "":
		line = anchor(file, hunk)
	case thread != nil && !thread.Outdated && !thread.OldSide:
		line, _ = strconv.Atoi(thread.Handle)
	default:
		return "", false
	}
	above, below := line-hunk.StartLine, hunk.EndLine-line
	if min(above, below) < 0 || max(above, below) > maxOffset {
		return "", false
	}
	return fmt.Sprintf("suggestion:-%d+%d", above, below), true
}

// anchor chooses the line for a new thread: the last that reaches the whole hunk and, if possible, shows in the diff.
func anchor(file review.File, hunk repair.Hunk) int {
	last := min(hunk.EndLine, hunk.StartLine+maxOffset)
	for line := last; line >= max(hunk.StartLine, hunk.EndLine-maxOffset); line-- {
		if file.InOneHunk(line, line) {
			return line
		}
	}
	return last
}

// position names an added line by its new number alone, and an unchanged one by both. GitLab refuses anything else.
func position(change review.Change, file review.File, line int) *api.PositionOptions {
	options := &api.PositionOptions{
		PositionType: new("text"), BaseSHA: &change.MergeBase, StartSHA: &change.Base, HeadSHA: &change.Head,
		OldPath: &file.OldPath, NewPath: &file.Path, NewLine: new(int64(line)),
	}
	if old, added := file.OldLine(line); !added {
		options.OldLine = new(int64(old))
	}
	return options
}
