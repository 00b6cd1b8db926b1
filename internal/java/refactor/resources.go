package refactor

import (
	"bytes"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// The files other than Java's that may name a class or a member.

var (
	templates = strings.Fields(`.html .htm .xhtml .jsp .jspx .jspf .tag .ftl .ftlh .ftlx .vm
		.mustache .hbs .peb .jte .twig .st .stg .jrxml .fxml`)
	otherLanguages = strings.Fields(".kt .kts .groovy .gradle .scala .clj .aj .drl .bpmn")
	configuration  = strings.Fields(".xml .properties .yml .yaml .json .conf .cfg .pro .graphql .graphqls")
	// analyzerReport matches the start of a file that names members without using them.
	analyzerReport = regexp.MustCompile(`<(?:pmd|checkstyle|BugCollection|testsuite)\b|sarif|"pmdVersion"`)
)

func isResource(file string) bool {
	return hasExtension(file, templates, otherLanguages, configuration)
}

func namesClasses(file string) bool { return isResource(file) || strings.Contains(file, "META-INF/") }

func hasExtension(file string, extensions ...[]string) bool {
	return slices.ContainsFunc(extensions, func(some []string) bool { return slices.Contains(some, strings.ToLower(path.Ext(file))) })
}

type resourceIndex struct{ *workspace.Index }

// resourcesWith yields the files that hold a name, which may be qualified.
func resourcesWith(project *workspace.Workspace, name string) iter.Seq[*workspace.File] {
	index := workspace.Derived(project, func() resourceIndex { return resourceIndex{project.NewIndex(namesClasses, scanResource)} })
	var terms []workspace.Term
	for word := range plainWords([]byte(name)) {
		terms = append(terms, workspace.Term{Word: string(word)})
	}
	return func(yield func(*workspace.File) bool) {
		for _, path := range index.Files(terms...) {
			file, err := project.File(path)
			if err == nil && bytes.Contains(file.Source, []byte(name)) && !isReport(file.Source) && !yield(file) {
				return
			}
		}
	}
}

func scanResource(source []byte, add func([]byte, workspace.Marks)) {
	if !isReport(source) && bytes.IndexByte(source, 0) < 0 {
		for word := range plainWords(source) {
			add(word, 0)
		}
	}
}

func isReport(source []byte) bool { return analyzerReport.Match(source[:min(len(source), 500)]) }

// plainWords ends a word where \b does, so that it finds the name in a template's $name too.
func plainWords(source []byte) iter.Seq[[]byte] {
	separates := func(char rune) bool { return char >= utf8.RuneSelf || char == '$' || !syntax.IsWordCharacter(char) }
	return bytes.FieldsFuncSeq(source, separates)
}
