package checkers

import (
	"errors"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/analyzer"
	"reviewfix/internal/build"
	"reviewfix/internal/text"
	"reviewfix/sarif"
)

// maxPath is the longest path that is looked up, in bytes. No system has longer ones.
const maxPath = 4096

// match holds the files of the checkout that a path may mean.
type match struct {
	files []string
	// isOutside says that the path leaves the repository, enters .git or crosses a symbolic link.
	isOutside bool
}

// matcher matches the paths of one report to the files of a checkout.
type matcher struct {
	*checkout
	origin
	known map[string]match
	// foreign holds what each absolute path outside the root may mean, the longest part of it first.
	foreign map[string][]mount
	// votes counts, for a folder of another machine, the report's files that exist here if the checkout lay there.
	votes     map[string]int
	mostVotes int
}

// mount is one reading of a foreign path: cut off prefix, and it is file.
type mount struct {
	prefix, file string
	isBareName   bool
}

func newMatcher(c *checkout, from origin, findings []sarif.Finding) *matcher {
	m := &matcher{checkout: c, origin: from, known: map[string]match{}, foreign: map[string][]mount{}, votes: map[string]int{}}
	for _, finding := range findings {
		for _, written := range finding.Paths {
			m.mounts(slashed(written))
		}
	}
	return m
}

// match tries the ways to read a finding's path in turn.
func (m *matcher) match(tool string, paths []string) match {
	key := tool + "\x00" + strings.Join(paths, "\x00")
	found, isKnown := m.known[key]
	if isKnown {
		return found
	}
	for i, written := range paths {
		one := m.matchOne(tool, slashed(written))
		// SpotBugs' XML lists source roots without saying which holds the file, so several may.
		if isAlternative := tool == analyzer.SpotBugs && path.IsAbs(slashed(written)); len(found.files) == 0 || isAlternative {
			found.files = append(found.files, one.files...)
		}
		if found.isOutside = found.isOutside || one.isOutside; found.isOutside && i == 0 {
			break
		}
	}
	slices.Sort(found.files)
	found.files = slices.Compact(found.files)
	m.known[key] = found
	return found
}

func (m *matcher) matchOne(tool, name string) match {
	if len(name) > maxPath {
		return match{}
	}
	if rest, isBelow := m.below(name); isBelow {
		return m.direct(rest)
	}
	if path.IsAbs(name) {
		return m.matchForeign(name)
	}
	if tool == analyzer.Diff && strings.HasPrefix(name, "../") { // Error Prone counts from the folder of its patch.
		return m.direct(path.Join(m.folder, name))
	}
	return m.matchRelative(tool, path.Clean(name))
}

func (m *matcher) direct(name string) match {
	_, err := m.reader.Stat(name)
	if err != nil {
		return match{isOutside: errors.Is(err, text.ErrOutside)}
	}
	return match{files: []string{name}}
}

func (m *matcher) matchRelative(tool, name string) match {
	var found match
	for _, base := range m.bases {
		one := m.direct(path.Join(base, name))
		if len(one.files) > 0 && m.module != "." {
			return one
		}
		found = match{append(found.files, one.files...), found.isOutside || one.isOutside}
	}
	if len(found.files) > 0 || found.isOutside {
		return found
	}
	if tool == analyzer.SpotBugs && m.module != "." && m.HasFile(path.Join(m.module, "src/main/java", name)) {
		return match{files: []string{path.Join(m.module, "src/main/java", name)}}
	}
	return match{files: m.narrow(slices.DeleteFunc(m.endingIn(name), func(file string) bool {
		return !m.mayStartAt(tool, path.Clean(strings.TrimSuffix(file, name)), name)
	}))}
}

// mayStartAt reports whether a tool could have written a path relative to dir.
func (m *matcher) mayStartAt(tool, dir, name string) bool {
	switch tool {
	case analyzer.SpotBugs:
		// A class in the default package lies directly in a source root.
		return strings.Contains(name, "/") || slices.Contains([]string{"java", "src", "kotlin", "groovy"}, path.Base(dir))
	case analyzer.Golangci:
		return m.HasAny(dir, "go.mod")
	}
	// If its folder is at the root, then the file was there too, and is gone.
	return !m.HasFolder(path.Dir(name))
}

// narrow keeps to the report's own module, unless that has its sources elsewhere.
func (m *matcher) narrow(files []string) []string {
	own := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !build.IsWithin(file, m.module) })
	if len(own) > 0 || m.HasFolder(path.Join(m.module, "src/main")) {
		return own
	}
	return files
}

// mounts lists the readings of an absolute path from another machine, and counts them as votes.
func (m *matcher) mounts(name string) []mount {
	mounts, isKnown := m.foreign[name]
	if isKnown || !path.IsAbs(name) || len(name) > maxPath {
		return mounts
	}
	_, isBelow := m.below(name)
	for _, prefix := range slices.Backward(build.Ancestors(path.Dir(path.Clean(name)))) {
		rest := strings.TrimPrefix(strings.TrimPrefix(path.Clean(name), prefix), "/")
		for _, base := range m.bases {
			if file := path.Join(base, rest); !isBelow && m.HasFile(file) {
				mounts = append(mounts, mount{prefix, file, !strings.Contains(rest, "/")})
				m.votes[prefix]++
				m.mostVotes = max(m.mostVotes, m.votes[prefix])
				break
			}
		}
	}
	m.foreign[name] = mounts
	return mounts
}

// matchForeign works out from all of a report's paths where the checkout lay on the machine that wrote it.
func (m *matcher) matchForeign(name string) match {
	if slices.Contains(strings.Split(name, "/"), "..") && !m.hasVotedAncestor(path.Clean(name), 1) {
		return match{isOutside: true}
	}
	var best mount
	for _, mount := range m.mounts(name) {
		if m.votes[mount.prefix] > m.votes[best.prefix] && m.isCredible(mount) {
			best = mount
		}
	}
	if best.file != "" {
		return match{files: []string{best.file}}
	}
	// A container may have held only one module. Its files are then known by what follows its folder.
	module, tail, hasSources := strings.Cut(name, "/src/")
	if !hasSources || m.hasVotedAncestor(name, 1) {
		return match{}
	}
	return match{files: m.narrow(slices.DeleteFunc(m.endingIn("src/"+tail), func(file string) bool {
		return m.HasFolder(path.Join(strings.TrimSuffix(file, "src/"+tail), "..", path.Base(module)))
	}))}
}

// isCredible refuses a reading that only matches a namesake of a file that is not in the checkout.
func (m *matcher) isCredible(reading mount) bool {
	if m.hasVotedAncestor(reading.prefix, m.votes[reading.prefix]) || reading.isBareName && m.votes[reading.prefix] < m.mostVotes {
		return false
	}
	if !text.IsLocal(path.Join(".", reading.prefix, "x")) {
		return false
	}
	// If the last folder that was cut off is one of the checkout, then the path means a file in there.
	// But a repository often holds a folder of its own name, which GitHub's runners give twice.
	last := path.Base(reading.prefix)
	isRepository := last == path.Base(path.Dir(reading.prefix)) || last == path.Base(slashed(string(m.Root)))
	return !m.HasFolder(last) || isRepository || m.votes[reading.prefix] > 1 || strings.HasPrefix(reading.file, last+"/")
}

// hasVotedAncestor reports whether a folder above name has at least so many votes.
func (m *matcher) hasVotedAncestor(name string, votes int) bool {
	return name != "/" && slices.ContainsFunc(build.Ancestors(path.Dir(name)), func(dir string) bool { return m.votes[dir] >= votes })
}
