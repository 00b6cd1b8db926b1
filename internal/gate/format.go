package gate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"reviewfix/internal/compose"
	"reviewfix/internal/layout"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// formats is what the formatter's runs have shown.
type formats struct {
	// unchanged holds the checkout's files, formatted.
	unchanged layout.Texts
	// known holds the result for each set of suggestions that was formatted, the latest last.
	known []formatting
	// broken is why the formatter fails on the unchanged code.
	broken error
}

// formatting is the layout of one set of suggestions. It serves any choice of its groups too.
type formatting struct {
	groups []layout.Group
	// groupOf finds a suggestion's group by its edits.
	groupOf map[string]int
}

func keyOf(suggestion repair.Suggestion) string { return fmt.Sprintf("%#v", suggestion.Files()) }

func newFormatting(w *workspace.Workspace, suggestions []repair.Suggestion, before, after layout.Texts) formatting {
	f := formatting{layout.Formatted(w, suggestions, before, after), map[string]int{}}
	for i, group := range f.groups {
		unformatted := map[string][]repair.Edit{}
		for _, member := range group.Members {
			f.groupOf[keyOf(suggestions[member])] = i
			for path, edits := range suggestions[member].Files() {
				unformatted[path] = append(unformatted[path], edits...)
			}
		}
		for path, edits := range group.Files {
			if file, _ := w.File(path); !slices.Equal(edits, unformatted[path]) && Parse(file, edits) != nil {
				f.groups[i].Files = unformatted // Only a part of what the formatter did was this group's.
			}
		}
	}
	return f
}

// serve returns the groups of some suggestions, if it has them all and none lacks a member.
func (f formatting) serve(suggestions []repair.Suggestion) (groups []layout.Group, isWhole bool) {
	members := map[int][]int{}
	for i, suggestion := range suggestions {
		group, found := f.groupOf[keyOf(suggestion)]
		if !found {
			return nil, false
		}
		members[group] = append(members[group], i)
	}
	for _, group := range slices.Sorted(maps.Keys(members)) {
		if len(members[group]) != len(f.groups[group].Members) {
			return nil, false
		}
		groups = append(groups, layout.Group{Members: members[group], Files: f.groups[group].Files})
	}
	return groups, true
}

// formatted runs the formatter only if no earlier run serves.
func (g *Gate) formatted(ctx context.Context, w *workspace.Workspace, suggestions []repair.Suggestion) ([]repair.Suggestion, error) {
	for _, known := range slices.Backward(g.formats.known) {
		if groups, isWhole := known.serve(suggestions); isWhole {
			return layout.Assemble(w, suggestions, groups), nil
		}
	}
	before, after := layout.Fixed(w, suggestions)
	formatter := g.formatterOf(w, slices.Sorted(maps.Keys(after)))
	if formatter == nil || g.formats.broken != nil {
		return suggestions, nil
	}
	sets, variants := [][]repair.Suggestion{suggestions}, []layout.Texts{after}
	if qualified := layout.Qualified(suggestions); qualified != nil && formatter.takesCopies {
		_, other := layout.Fixed(w, qualified)
		sets, variants = append(sets, qualified), append(variants, other)
	}
	maps.DeleteFunc(before, func(path string, _ []byte) bool { return g.formats.unchanged[path] != nil })
	for path, content := range before {
		before[path] = append(slices.Clip(content), '\n') // A formatter may pass over the files that git shows as unchanged.
	}
	results, err := formatter.formatAll(ctx, append(variants, before))
	if isRejection(err) {
		unchanged, err := formatter.format(ctx, before)
		if maps.Copy(g.formats.unchanged, unchanged); isRejection(err) {
			g.formats.broken = err
			return suggestions, nil
		}
	}
	if err != nil {
		return suggestions, err
	}
	maps.Copy(g.formats.unchanged, results[len(sets)])
	for i, set := range slices.Backward(sets) {
		g.formats.known = append(g.formats.known, newFormatting(w, set, g.formats.unchanged, results[i]))
	}
	return layout.Assemble(w, suggestions, g.formats.known[len(g.formats.known)-1].groups), nil
}

// format is the check that the formatter takes the trials, and leaves something of each.
func (g *Gate) format(ctx context.Context, trials []*Trial) (*failure, error) {
	w := trials[0].File.Workspace
	raw := suggestionsOf(trials)
	if g.Posts { // The same run of the formatter may serve them.
		compose.AddAlternatives(w, raw)
	}
	wrapped := layout.Wrapped(w, raw)
	suggestions, err := g.formatted(ctx, w, wrapped)
	if isRejection(err) {
		files, editErr := edit(trials, wrapped)
		return blameLines(repair.FormatFailed, err.Error(), files), editErr
	}
	if err != nil {
		return nil, err
	}
	left := map[int][]repair.Hunk{}
	for _, suggestion := range suggestions {
		for _, fix := range suggestion.Fixes {
			left[fix.ID] = suggestion.Hunks
		}
	}
	hasFormatter := len(g.formats.known) > 0
	isUndone := func(trial *Trial) bool {
		hunks := left[trial.ID]
		return hunks == nil || hasFormatter && isOverruled(trial, hunks)
	}
	undone, _ := split(trials, isUndone)
	return convict(undone, repair.FormatFailed.Because("the formatter undoes the fix")), nil
}

// isOverruled finds a fix of layout that is gone from a suggestion in which other fixes live on.
func isOverruled(trial *Trial, hunks []repair.Hunk) (isGone bool) {
	for _, edit := range trial.Candidate.Edits {
		old := string(trial.File.Source[edit.Start:edit.End])
		if text.Squeeze(old) != text.Squeeze(edit.Text) {
			return false
		}
		// An insertion may be anchored on the line before or after it.
		first, last := trial.File.Lines.At(edit.Start)-1, trial.File.Lines.At(edit.End)+1
		isGone = isGone || old != edit.Text && !slices.ContainsFunc(hunks, func(hunk repair.Hunk) bool {
			return hunk.Path == trial.File.Path && hunk.StartLine <= last && first <= hunk.EndLine
		})
	}
	return isGone
}

// laidOut returns the trials' suggestions as they will go out.
func (g *Gate) laidOut(ctx context.Context, trials []*Trial) ([]repair.Suggestion, error) {
	if len(trials) == 0 {
		return nil, nil
	}
	w := trials[0].File.Workspace
	suggestions, err := g.formatted(ctx, w, layout.Wrapped(w, suggestionsOf(trials)))
	if isRejection(err) {
		err = nil // It took them in other company. The check in hand will judge them as they are.
	}
	return suggestions, err
}

// Format gives the proved suggestions, once wrapped, the layout in which they were proved.
func (g *Gate) Format(ctx context.Context, w *workspace.Workspace, wrapped []repair.Suggestion) []repair.Suggestion {
	timed, cancel := context.WithTimeout(ctx, max(g.Timeout-g.spent, time.Nanosecond))
	defer cancel()
	suggestions, err := g.formatted(timed, w, wrapped)
	if err != nil && ctx.Err() == nil {
		g.Warn("the suggestions are not formatted: " + err.Error())
	}
	if qualified := layout.Qualified(wrapped); qualified != nil && err == nil {
		if qualified, err = g.formatted(timed, w, qualified); err != nil {
			qualified = nil // The patch stays, which is formatted.
		}
		return layout.WithAlternatives(suggestions, wrapped, qualified)
	}
	return suggestions
}

// formatVerdict is an error only for a formatter that the user named.
func (g *Gate) formatVerdict() error {
	switch {
	case g.formats.broken == nil:
	case g.Formatter != "":
		return fmt.Errorf("--formatter fails on the unchanged code, so no suggestion is formatted: %w", g.formats.broken)
	default:
		g.Warn("the build's formatter fails on the unchanged code, so no suggestion is formatted; name another with --formatter: " +
			g.formats.broken.Error())
	}
	return nil
}
