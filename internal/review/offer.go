package review

import (
	"cmp"
	"fmt"
	"slices"

	"reviewfix/internal/result"
	"reviewfix/repair"
)

// offer is a suggestion on its way into a comment.
type offer struct {
	result.SavedSuggestion
	// threads are those that it answers, by their state.
	threads map[string]*Thread
	// earlier are the open comments of ours for its findings.
	earlier []*post
	// isNew tells that one of its findings has no comment that can still be applied.
	isNew bool
}

func (o offer) hunks() (hunks []repair.Hunk) {
	for _, hunk := range o.Hunks {
		hunks = append(hunks, repair.Hunk(hunk))
	}
	return hunks
}

// place is a line of a file.
type place struct {
	path string
	line int
}

// defects returns where the offer's findings and threads are.
func (o offer) defects() (places []place) {
	for _, fix := range o.Fixes {
		if thread := o.threads[fix.Thread]; thread != nil {
			places = append(places, place{thread.Path, thread.EndLine})
		} else if fix.Thread == "" {
			places = append(places, place{fix.Finding.Path, fix.Finding.Line})
		}
	}
	return places
}

// main returns the hunk that is nearest to the first defect. The others of a patch add an import, or follow a rename.
func (o offer) main() result.SavedHunk {
	at := append(o.defects(), place{})[0]
	inFile := slices.DeleteFunc(slices.Clone(o.Hunks), func(hunk result.SavedHunk) bool { return hunk.Path != at.path })
	if len(inFile) == 0 {
		return o.Hunks[0]
	}
	return slices.MinFunc(inFile, func(a, b result.SavedHunk) int {
		return cmp.Compare(distance(at.line, a.StartLine, a.EndLine), distance(at.line, b.StartLine, b.EndLine))
	})
}

// id is the same in every plan of a run, and serves in messages.
func (o offer) id() string { return fmt.Sprintf("%s:%d", o.main().Path, o.main().StartLine) }

// keys returns the key and the engine of each defect. It leaves out the threads that the offer does not answer:
// a saved file may name any, in any words.
func (o offer) keys() (keys, engines []string) {
	seen := map[result.SavedFix]bool{}
	for _, fix := range o.Fixes {
		defect := result.SavedFix{Finding: fix.Finding, Thread: fix.Thread}
		if !seen[defect] && (fix.Thread == "" || o.threads[fix.Thread] != nil) {
			seen[defect], keys, engines = true, append(keys, fixKey(fix)), append(engines, fix.Engine)
		}
	}
	return keys, engines
}

func (o offer) hasKey(key string) bool {
	keys, _ := o.keys()
	return slices.Contains(keys, key)
}

func (o offer) isByModel() bool {
	return slices.ContainsFunc(o.Fixes, func(fix result.SavedFix) bool { return fix.Engine == "model" || fix.Engine == "local-model" })
}
