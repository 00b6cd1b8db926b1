// Package ownfix offers the fixes that an analyzer gave with a finding. Many are written from a syntax tree and
// lose what the analyzer did not look at, so each is completed or withheld if it drops a comment or part of a condition.
package ownfix

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Engine is the engine "analyzer". Its zero value is ready, and serves one run.
type Engine struct {
	// lexed holds a func() *file for each *workspace.File, as a file may have many fixes.
	lexed sync.Map
}

// Name implements repair.Engine.
func (*Engine) Name() string { return "analyzer" }

// Propose implements repair.Engine.
func (e *Engine) Propose(_ context.Context, request repair.Request) (answer repair.Answer, _ error) {
	for _, candidate := range request.Defect.Fixes {
		candidate.Safe, candidate.Summary = false, cmp.Or(candidate.Summary, request.Defect.Message)
		fix, refusal := e.complete(workspace.FileOf(request).Workspace, repair.Fix{Defect: request.Defect, Candidate: candidate})
		if refusal == nil {
			answer.Candidates = append(answer.Candidates, fix.Candidate)
		} else {
			answer.Reason = refusal.Error()
		}
	}
	return answer, nil
}

func (e *Engine) complete(w *workspace.Workspace, fix repair.Fix) (repair.Fix, *repair.Refusal) {
	files := fix.Files()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		source, err := w.File(path)
		if err != nil {
			continue // The checks say why.
		}
		load, _ := e.lexed.LoadOrStore(source, sync.OnceValue(func() *file { return newFile(source) }))
		lexed := load.(func() *file)()
		pieces := lexed.piecesOf(files[path])
		if dropped := droppedCondition(pieces); dropped != "" {
			return fix, repair.WouldBreak.Because("the analyzer's own fix drops a part of the condition " + dropped)
		}
		rescued, refusal := lexed.keepComments(pieces)
		if refusal != nil {
			return fix, refusal
		}
		files[path] = slices.Concat(rescued, lexed.keepGrouping(files[path]))
		fix.Candidate.Imports = slices.Concat(fix.Candidate.Imports, classesToImport(source, files[path]))
	}
	return fix.WithFiles(files), nil
}

// classesToImport returns those that a fix writes with their package, as an analyzer does that cannot add an import.
func classesToImport(source *workspace.File, edits []repair.Edit) []string {
	if source.Language() != syntax.Java {
		return nil
	}
	tree, err := source.Tree()
	if _, invalid := repair.Apply(source.Source, edits); err != nil || invalid != nil {
		return nil
	}
	return java.ClassesWritten(tree, edits)
}
