package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// newConstant matches a line that declares one, and any blank line after it.
var newConstant = regexp.MustCompile(`^([ \t]*private static final \S+ (\S+) = .*\n)(\n?)$`)

// shareConstants makes one edit of the constants that reviewers ask for in one Java class. They all go to its top, and would overlap.
func shareConstants(fixes []repair.Fix) ([]repair.Fix, []repair.Shared) {
	type place struct {
		path   string
		offset int
	}
	var places []place
	byPlace := map[place]map[string]int{}
	for i, fix := range fixes {
		at := slices.IndexFunc(fix.Candidate.Edits, declaresConstant)
		if at < 0 || fix.Defect.Origin != repair.Reviewer || syntax.LanguageOf(fix.Defect.Path) != syntax.Java {
			continue
		}
		edit := fix.Candidate.Edits[at]
		here, name := place{fix.Defect.Path, edit.Start}, newConstant.FindStringSubmatch(edit.Text)[2]
		if byPlace[here] == nil {
			places, byPlace[here] = append(places, here), map[string]int{}
		}
		if _, isTaken := byPlace[here][name]; !isTaken {
			byPlace[here][name] = i
		}
	}
	var shared []repair.Shared
	fixes = slices.Clone(fixes)
	for _, here := range places {
		if members := slices.Sorted(maps.Values(byPlace[here])); len(members) > 1 {
			shared = append(shared, takeConstants(fixes, members))
		}
	}
	return fixes, shared
}

func declaresConstant(edit repair.Edit) bool {
	return edit.Start == edit.End && strings.Contains(edit.Text, "final") && newConstant.MatchString(edit.Text)
}

// takeConstants moves the declarations of some fixes into an edit that they share.
func takeConstants(fixes []repair.Fix, members []int) repair.Shared {
	shared, lines := repair.Shared{Path: fixes[members[0]].Defect.Path, Fixes: members}, ""
	for _, member := range members {
		edits := fixes[member].Candidate.Edits
		at := slices.IndexFunc(edits, declaresConstant)
		parts := newConstant.FindStringSubmatch(edits[at].Text)
		lines += parts[1]
		shared.Edit = repair.Edit{Start: edits[at].Start, End: edits[at].End, Text: lines + parts[3]}
		fixes[member].Candidate.Edits = slices.Concat(edits[:at], edits[at+1:])
	}
	return shared
}
