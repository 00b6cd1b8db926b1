package imports

import (
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
)

// IsUsed reports whether a file's code or Javadoc has a simple name where an import could be what gives it its meaning.
func IsUsed(tree *syntax.Tree, simple string) bool {
	return len(javadocUses(tree)[simple]) > 0 || slices.ContainsFunc(java.Mentions(tree, simple), java.MayBeImported)
}

// orphans returns the imports that the file uses now and no longer after the fixes, each with the fixes that take its uses.
func (f *file) orphans() map[*syntax.Node][]int {
	orphans := map[*syntax.Node][]int{}
	for _, imported := range declarations(f.tree) {
		if imported.Wildcard || !f.stays(imported) || !standsAlone(imported.Node) {
			continue
		}
		simple := java.SimpleName(imported.Path)
		if takers := f.takersOf(simple); len(takers) > 0 && !f.writes(simple) {
			orphans[imported.Node] = takers
		}
	}
	return orphans
}

// takersOf returns the fixes that replace the uses of a name, or nothing if one use stays.
func (f *file) takersOf(simple string) (takers []int) {
	mentions := java.Mentions(f.tree, simple)
	if !slices.ContainsFunc(mentions, func(mention *syntax.Node) bool { _, replaced := f.replacer(mention); return replaced }) {
		return nil // Most imports end here, and no name is resolved for them.
	}
	for _, mention := range mentions {
		fix, replaced := f.replacer(mention)
		switch isUse := java.MayBeImported(mention); {
		case replaced && isUse:
			takers = append(takers, fix)
		case !replaced && (isUse || f.losesQualifier(mention)):
			return nil
		}
	}
	if len(takers) == 0 {
		return nil
	}
	for _, reference := range javadocUses(f.tree)[simple] {
		fix, replaced := f.replacer(reference)
		if !replaced {
			return nil
		}
		takers = append(takers, fix)
	}
	slices.Sort(takers)
	return slices.Compact(takers)
}

func (f *file) losesQualifier(mention *syntax.Node) bool {
	if dot := mention.Previous(); dot.Is(".") {
		_, replaced := f.replacer(dot)
		return replaced
	}
	return false
}

// writes reports whether a fix's new text may use a name. The text may be a piece of a comment, so it is not read as code.
func (f *file) writes(simple string) bool {
	for _, part := range f.parts {
		for _, edit := range part.edits {
			if holdsUnqualified(edit.Text, simple) {
				return true
			}
		}
	}
	return false
}

func holdsUnqualified(text, simple string) bool {
	for from := 0; ; {
		at := strings.Index(text[from:], simple)
		if at < 0 {
			return false
		}
		before := text[:from+at]
		from += at + len(simple)
		endsWord := strings.TrimRightFunc(before, syntax.IsWordCharacter) != before
		if !endsWord && !strings.HasSuffix(before, ".") && !startsWord(text[from:]) {
			return true
		}
	}
}

// references holds, by name, the places in Javadoc that refer to it. They are nodes only to serve as ranges.
type references map[string][]*syntax.Node

var (
	javadocReference = regexp.MustCompile(`\{@(?:link|linkplain|value)\s[^}]*|@(?:see|throws|exception)\s+[\w$.#]+(?:\([^)]*)?`)
	leadingName      = regexp.MustCompile(`[\s(,]([\pL_$][\pL\d_$]*)`)
)

func javadocUses(tree *syntax.Tree) references {
	return syntax.Derived(tree.Root, func(*syntax.Node) references {
		found := references{}
		for _, comment := range tree.Comments {
			text := comment.Text()
			if !strings.HasPrefix(text, "/**") && !strings.HasPrefix(text, "///") {
				continue
			}
			for _, reference := range javadocReference.FindAllStringIndex(text, -1) {
				for _, match := range leadingName.FindAllStringSubmatchIndex(text[reference[0]:reference[1]], -1) {
					start, end := reference[0]+match[2], reference[0]+match[3]
					name := text[start:end]
					found[name] = append(found[name], &syntax.Node{Start: comment.Start + start, End: comment.Start + end})
				}
			}
		}
		return found
	})
}
