package gate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/build"
	"reviewfix/internal/layout"
	"reviewfix/internal/proc"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
)

// formatter formats files of the scratch copy in place.
type formatter struct {
	gate      *Gate
	workspace *workspace.Workspace
	run       func(ctx context.Context, files []string) error
	// takesCopies means that it formats a source folder's files whatever their names, and compiles nothing.
	// Several versions of a file can then lie side by side for one run.
	takesCopies bool
}

// rejection is a formatter's failure, fit for a log.
type rejection struct{ error }

func isRejection(err error) bool { return errors.As(err, &rejection{}) }

var mavenFormatting = regexp.MustCompile(`^\S*mvnw?( +-\S+)* +(spotless:apply|spring-javaformat:apply|fmt:format)( +-\S+)*$`)

// formatterOf returns the user's, or else that of the files' builds, or nil.
func (g *Gate) formatterOf(w *workspace.Workspace, files []string) *formatter {
	if g.Formatter != "" {
		isPlainMaven := mavenFormatting.MatchString(g.Formatter) && !strings.Contains(g.Formatter, "{files}")
		return &formatter{g, w, g.runCommand, isPlainMaven}
	}
	found := g.checkout().Formatters(files)
	if len(found) == 0 {
		return nil
	}
	run := func(ctx context.Context, _ []string) (err error) {
		for _, one := range found {
			err = errors.Join(err, g.runner().Format(ctx, one))
		}
		return err
	}
	return &formatter{g, w, run, !slices.ContainsFunc(found, func(one build.Formatter) bool { return one.System != build.Maven })}
}

// runCommand runs the user's formatter once, or as often as the system's limit on a command's length demands.
func (g *Gate) runCommand(ctx context.Context, files []string) error {
	for len(files) > 0 {
		var words string
		for ; len(files) > 0 && (len(words) < proc.LongestLine() || !strings.Contains(g.Formatter, "{files}")); files = files[1:] {
			if words += " "; strings.HasPrefix(files[0], "-") {
				words += "./"
			}
			words += proc.Quote(files[0])
		}
		if output, err := g.shell(ctx, strings.ReplaceAll(g.Formatter, "{files}", words[1:])); err != nil {
			return build.Failure(err.Error(), g.publishable(output))
		}
	}
	return nil
}

// formatAll formats several versions of some files.
func (f *formatter) formatAll(ctx context.Context, versions []layout.Texts) ([]layout.Texts, error) {
	if f.takesCopies {
		return f.formatSideBySide(ctx, versions)
	}
	results := make([]layout.Texts, len(versions))
	for i, version := range versions {
		var err error
		if results[i], err = f.format(ctx, version); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// formatSideBySide gives the first version the file's own name. The others keep its end, on which patterns depend.
func (f *formatter) formatSideBySide(ctx context.Context, versions []layout.Texts) ([]layout.Texts, error) {
	nameOf := func(file string, version int) string {
		if version == 0 {
			return file
		}
		return path.Join(path.Dir(file), fmt.Sprintf("Reviewfix%d_%s", version, path.Base(file)))
	}
	all := layout.Texts{}
	for i, version := range versions {
		for file, content := range version {
			all[nameOf(file, i)] = content
		}
	}
	all, err := f.format(ctx, all)
	results := make([]layout.Texts, len(versions))
	for i, version := range versions {
		results[i] = layout.Texts{}
		for file := range version {
			results[i][file] = all[nameOf(file, i)]
		}
	}
	return results, err
}

// format leaves the copy as the checkout is, whatever else the formatter changed.
func (f *formatter) format(ctx context.Context, files layout.Texts) (_ layout.Texts, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	g := f.gate
	if _, err := g.apply(ctx, nil); err != nil {
		return nil, err
	}
	paths, root := slices.Sorted(maps.Keys(files)), text.Root(g.scratch.dir)
	restore := g.scratch.snapshot(slices.Concat(f.workspace.Paths(), paths))
	defer func() { err = errors.Join(err, restore()) }()
	for path, content := range files {
		mode := fs.FileMode(0o644)
		if info, err := root.Stat(path); err == nil {
			mode = info.Mode()
		}
		if err := text.WriteFile(filepath.Join(g.scratch.dir, path), content, mode); err != nil {
			return nil, err
		}
	}
	g.Status("formatting")
	if err := f.run(ctx, paths); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, rejection{errors.New(g.publishable(err.Error()))}
	}
	formatted := layout.Texts{}
	for _, path := range paths {
		if formatted[path], err = root.Read(path); err != nil {
			return nil, rejection{err}
		}
	}
	return formatted, nil
}

// snapshot returns a function that takes those of some files that have changed since from the checkout again.
func (s *scratch) snapshot(paths []string) (restore func() error) {
	root, before := text.Root(s.dir), map[string]fs.FileInfo{}
	for _, path := range paths {
		before[path], _ = root.Stat(path)
	}
	return func() (err error) {
		for path, old := range before {
			now, _ := root.Stat(path)
			if old != nil && now != nil && os.SameFile(old, now) && old.ModTime().Equal(now.ModTime()) && old.Size() == now.Size() {
				continue
			}
			if now != nil {
				err = errors.Join(err, os.Remove(filepath.Join(s.dir, path)))
			}
			if old != nil {
				err = errors.Join(err, copyFile(filepath.Join(s.root, path), filepath.Join(s.dir, path)))
				err = errors.Join(err, os.Chtimes(filepath.Join(s.dir, path), old.ModTime(), old.ModTime()))
			}
		}
		return err
	}
}
