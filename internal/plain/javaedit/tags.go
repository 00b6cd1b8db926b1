package javaedit

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/plain/english"
	"reviewfix/internal/plain/marked"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// The tags of Javadoc, and Eclipse's tag for a string that needs no translation.

// javadocOf finds the marked Javadoc, or that of the marked declaration.
func javadocOf(c *marked.Code) (doc syntax.Token, err error) {
	isJavadoc := func(comment syntax.Token) bool { return strings.HasPrefix(comment.Text, "/**") }
	if docs := slices.DeleteFunc(slices.Clone(c.CommentsIn(c.Marked)), func(t syntax.Token) bool { return !isJavadoc(t) }); len(docs) > 0 {
		return marked.Only(c, docs, marked.OfToken)
	}
	declaration, err := c.OnlyNode(c.Touched(func(n *syntax.Node) bool {
		isMember := java.IsTypeBody(n.Parent) || n.Is(java.TypeKinds...) || n.Is("enum_constant")
		return isMember && n.Named && !java.Unparsed(n) && nameOf(n) != n && c.Marked.Overlaps(headOf(n))
	}))
	if err != nil {
		return doc, err
	}
	above := c.CommentsIn(between(c.Before(declaration.Start).End, declaration.Start))
	if index := slices.IndexFunc(above, isJavadoc); index >= 0 {
		return above[index], nil
	}
	return doc, repair.NoMechanicalFix.Because("the declaration has no Javadoc for the tag")
}

var (
	sinceTag = regexp.MustCompile(`@since[ \t]+(\d[\w.-]*)`)
	// laterTag is one that follows @since by custom.
	laterTag = regexp.MustCompile(`(?m)^[ \t]*\* @(?:deprecated|serial\w*)\b`)

	errNoVersion = repair.Ambiguous.Because("neither the comment nor a pom.xml tells the version for @since")
)

func setSince(c *marked.Code, intent english.SetSince) (repair.Candidate, error) {
	doc, err := javadocOf(c)
	if err != nil {
		return refuse(err)
	}
	version, old := intent.Version, sinceTag.FindStringSubmatchIndex(doc.Text)
	if old != nil && (version == "" || version == doc.Text[old[2]:old[3]]) {
		return refuse(marked.ErrAlreadySo)
	}
	if version == "" {
		if version = comingVersion(c); version == "" {
			return refuse(errNoVersion)
		}
	}
	tag := "@since " + version
	if old != nil {
		return offer("Change the tag to "+tag+".", between(doc.Start+old[2], doc.Start+old[3]).With(version))
	}
	return offer("Add "+tag+".", withTag(c.File, doc, tag))
}

func withTag(f *marked.File, doc syntax.Token, tag string) repair.Edit {
	margin := "\n" + f.IndentAt(doc.Start) + " *"
	if at := laterTag.FindStringIndex(doc.Text); at != nil {
		return java.Insert(doc.Start+at[0], margin[1:]+" "+tag+"\n")
	}
	body := strings.TrimRight(strings.TrimSuffix(doc.Text, "*/"), " \t\r\n")
	opening := margin + " "
	if !strings.Contains(body, "* @") && !strings.HasSuffix(body, "*") {
		opening = margin + opening // An empty line sets the first tag apart.
	}
	if !strings.Contains(doc.Text, "\n") {
		return between(doc.Start+len("/**"), doc.End).With(margin + body[min(len("/**"), len(body)):] + opening + tag + margin + "/")
	}
	return between(doc.Start+len(body), doc.End).With(opening + tag + margin + "/")
}

var snapshot = regexp.MustCompile(`<version>(\d+\.\d+)(\.\d+)?-SNAPSHOT</version>`)

// comingVersion is the release that the file's Maven module works towards, as the file's other tags would write it.
func comingVersion(c *marked.Code) string {
	for folder := path.Dir(c.Path); ; folder = path.Dir(folder) {
		if pom, err := c.Workspace.Read(path.Join(folder, "pom.xml")); err == nil {
			own, _, _ := strings.Cut(string(pom), "<dependenc")
			found, other := snapshot.FindAllStringSubmatch(own, -1), sinceTag.FindStringSubmatch(c.Whole)
			if len(found) == 0 {
				return ""
			}
			version := found[len(found)-1] // The module's own follows its parent's.
			if version[2] == ".0" && (other == nil || strings.Count(other[1], ".") < 2) {
				return version[1]
			}
			return version[1] + version[2]
		}
		if folder == "." || folder == "/" {
			return ""
		}
	}
}

// removeTag takes a tag of one line, and the empty line that set it apart if it was the only one.
func removeTag(c *marked.Code, name string) (repair.Candidate, error) {
	doc, err := javadocOf(c)
	if err != nil {
		return refuse(marked.ErrNoFit)
	}
	content := func(line int) string { return marked.WithoutMarks(c.Lines.Text(line)) }
	var tags []int
	for line := c.Lines.At(doc.Start) + 1; line < c.Lines.At(doc.End-1); line++ {
		if strings.HasPrefix(content(line), "@"+name+" ") && (content(line+1) == "" || content(line + 1)[0] == '@') {
			tags = append(tags, line)
		}
	}
	line, err := marked.Only(c, tags, c.Line)
	if err != nil {
		return refuse(err)
	}
	first := line
	if line+1 == c.Lines.At(doc.End-1) && line-1 > c.Lines.At(doc.Start) && content(line-1) == "" {
		first--
	}
	if strings.Trim(c.Whole[doc.Start:c.Lines.Start(first)]+c.Whole[c.Lines.End(line):doc.End], "/* \t\r\n") == "" {
		return offer("Remove the @"+name+" tag.", c.Cut(marked.OfToken(doc)))
	}
	return offer("Remove the @"+name+" tag.", c.WholeLines(first, line))
}

// markUntranslated numbers the strings of each line from 1, as Eclipse does.
func markUntranslated(c *marked.Code) (repair.Candidate, error) {
	var edits []repair.Edit
	for number := c.First; number <= c.Last; number++ {
		line, tags, count := c.Line(number), "", 0
		for _, token := range c.CodeIn(line) {
			if token.Kind != syntax.Quoted || token.Text[0] != '"' || !line.Holds(marked.OfToken(token)) {
				continue
			}
			count++
			if tag := fmt.Sprintf("//$NON-NLS-%d$", count); !strings.Contains(c.Text(line), tag) {
				tags += " " + tag
			}
		}
		if end := line.Start + len(strings.TrimRight(c.Text(line), " \t")); tags != "" {
			edits = append(edits, between(end, line.End).With(tags))
		}
	}
	if len(edits) == 0 {
		return refuse(marked.ErrNoFit)
	}
	return offer("Mark the strings as not to be translated.", edits...)
}
