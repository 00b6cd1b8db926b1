package english

import (
	"slices"
	"strings"
)

// The kinds that change a declaration.

const (
	modifierWords = `public|protected|private|internal|abstract|static|final|readonly|transient|volatile|synchronized`

	packageAccess = `(?P<package>package(?:[- ](?:private|protected|local|visible|level|scoped?))?|default (?:access|visibility|scope))`
	oneModifier   = `(?:` + modifierWords + `)`
	modifiers     = "(?:`?(?P<modifiers>" + oneModifier + `(?:(?: and|,)? ` + oneModifier + ")*)`?" +
		`(?: modifiers?| keywords?| access| visibility| scope)?)`
	newModifiers = `(?:an? )?(?:` + modifiers + `|` + packageAccess + `(?: access| visibility)?)` +
		`(?:,? (?:instead of|rather than|not) ` + oneModifier + `)?`
	onIt    = `(?: (?:on|to|for|from|in) (?:(?:an? )?(?:enum|interface|static|private) )?` + it + `)?`
	subject = `(?:` + it + ` )?`
)

func (w words) modifiers() []string {
	said := strings.Fields(strings.ReplaceAll(w.word("modifiers"), ",", ""))
	return slices.Compact(slices.DeleteFunc(said, func(word string) bool { return word == "and" }))
}

var speaksOfOne = lazily(`(?i)\b(?:it|this)\b`)

var addModifier = kind{
	forms(becomes(newModifiers), wanted(the+modifiers+onIt), either(
		`(?:use )?`+newModifiers,
		`(?:make|mark|declare) `+it+` an? `+modifiers+` (?:method|field|class|variable)`,
		`(?:reduce|restrict|lower|change) (?:the )?(?:visibility|access|scope) to `+newModifiers,
		oneModifier+` ?[-=]> ?`+newModifiers)),
	func(w words) Intent {
		isOther := func(word string) bool { return !among(word, "public protected private internal") }
		if visibilities := slices.DeleteFunc(w.modifiers(), isOther); len(visibilities) > 1 {
			return nil
		}
		return SetModifiers{
			Subject: w.subject(), Add: w.modifiers(), PackageAccess: w.has("package"), SpeaksOfOne: speaksOfOne().MatchString(w.text),
		}
	},
}

const needNot = `(?:(?:doesn'?t|does not|don'?t|do not) (?:need|have) to|need(?: not|n'?t)|(?:should|must)(?: not|n'?t)|` +
	`(?:has )?no need (?:for )?to)`

var removeModifier = kind{
	forms(banned(the+modifiers+onIt), unwanted(the+`(?:modifier|keyword) `+modifiers+onIt), either(
		`(?:the )?(?:modifier |keyword )?`+modifiers+` `+needless+onIt,
		subject+needNot+` be `+modifiers,
		`no need (?:for `+it+` to be|to (?:make|mark|declare) `+it+`(?: as)?) `+modifiers,
		`(?:not|non)[- ](?P<modifiers>public)`,
		`make `+it+` (?:non|not)[- ]`+modifiers)),
	func(w words) Intent { return SetModifiers{Subject: w.subject(), Drop: w.modifiers()} },
}

var constant = kind{
	forms(becomes("(?:an? )?`?(?P<keyword>const|val)`?"), asked("`?(?P<keyword>const|val)`?")),
	func(w words) Intent { return DeclareConstant{w.word("keyword")} },
}

const aConstant = `(?:an? |the )?(?:(?:named|new|private|static|final|class|string) )*(?:constant|const)` +
	"(?:,? (?:(?:named|called|like|such as) )?(?P<new>`\\w+`|(?-i:[A-Z][A-Z_\\d]+)))?"

var extractConstant = kind{
	forms(either(
		`(?:extract|factor out|pull out|move|put|turn|make)(?: it| this| `+the+named+`| `+the+`(?:string|literal|number|value))??`+
			`(?: out)?(?: to| into| in| as)? `+aConstant,
		`(?:define|declare|introduce|create|use) `+aConstant+`(?: for (?:it|this|`+the+named+`))?`,
		`(?:(?:it|this|`+named+`) )?`+should+` be(?: extracted (?:to|into|as)| made)? `+aConstant)),
	func(w words) Intent {
		if w.says("use ") && !w.says(" a ") || w.says("the constant") {
			return nil // One that is there already.
		}
		return ExtractConstant{w.code("named").Text(), w.code("new").Bare()}
	},
}

var inferredType = kind{forms(asked("`?var`?(?: keyword)?")), means(UseVar)}

const annotation = "(?:(?P<new>`@[^`]+`|@\\w+)(?: annotations?| decorator)?|" +
	`(?P<new>override|deprecated|nullable) annotation|(?P<new>override))`

var addAnnotation = kind{
	forms(wanted(the+annotation+onIt), either(
		"\\+? ?(?P<new>(?-i:@Override|@Nullable|@No[nt][nN]ull|@Deprecated|@VisibleForTesting|@Test|@FunctionalInterface))",
		`(?:annotate|mark|decorate)(?: `+it+`)??(?: with| as)? `+annotation,
		subject+should+` (?:have(?: an?)?|be(?: (?:annotated|marked)(?: with| as)?)?) `+annotation)),
	func(w words) Intent {
		code := strings.TrimPrefix(w.code("new").Text(), "@")
		isCutShort := strings.Contains(code, "...") || strings.Contains(code, "(") && !strings.HasSuffix(code, ")")
		if isCutShort || code == "" || code == "SuppressWarnings" {
			return nil
		}
		return Annotate{w.subject(), code}
	},
}

const (
	variableNoun = `(?:(?:new|separate) )?(?:variable|var|local)`
	aVariable    = `(?:` + the + `(?:` + named + ` )?` + variableNoun + `|` + the + variableNoun + ` ` + named + `)`
	inlined      = `(?:it|this|` + aVariable + `|` + named + `)`
)

var inlineVariable = kind{
	forms(either(
		`in-?line(?: `+inlined+`)?`,
		`(?:`+inlined+` )?`+should+` be in-?lined?`,
		aVariable+` `+should+` be avoided`,
		`avoid `+aVariable,
		`no need to (?:assign(?: it| this)? to|store(?: it| this)? in|create|declare|introduce|extract(?: to)?) `+aVariable,
		`(?P<returned>return)(?: it| this| the (?:value|result|expression))? (?:directly|immediately|right away)`,
		`(?:directly|immediately) (?P<returned>return)(?: it| this| the (?:value|result))?`,
		`(?P<merged>merge|combine|join) (?:both|(?:the |these |those )?(?:two |2 )?)\s?(?:lines|statements)(?: above)?(?: into (?:one|1))?`,
		`(?:the |these )?(?:two |2 |both )?lines `+should+` be (?P<merged>merged|combined)(?: into (?:one|1))?`,
		`(?P<merged>merge|combine|join) this(?: line)? (?:with|and) the (?:next|following)(?: one| line)?`)),
	func(w words) Intent { return Inline{w.code("named").Bare(), w.has("returned"), w.has("merged")} },
}

var (
	caseStyle = lazily(`(?i)^(?:(?:lower|upper|screaming)_?)?(?:camel|snake|pascal|kebab|title|upper|lower|mixed|all)_?(?:case|caps)$`)
	// manner says how to name or call something: "name it clearly", "rename as discussed", "the name should be shorter".
	manner = lazily(`(?i)\w{3}ly$|\bas \w+(?:ed|ate)$|\bname \w+ be \w+$`)
)

// vagueNames follow the words of a rename without being a name, as in "call it once".
const vagueNames = "it this that something better well once twice first last again earlier later before after here there below above " +
	"instead too only always out off back match plural singular clarify disambiguate distinguish necessary"

const nameOfIt = `(?:(?P<noun>variable|method|parameter|field) )?name`

var rename = kind{
	forms(either(
		`re-?name(?: `+it+`)?? ?(?:to|as|into|[-=]>|:) ?`+newCode,
		`(?:call|name) `+it+` `+newCode,
		"re-?name(?: it| this)? (?P<new>`[^`]+`)",
		subject+should+` be (?:named|called|renamed(?: to| as)?) `+newCode,
		`change (?:the |its )?`+nameOfIt+` to `+newCode,
		`(?:the )?`+nameOfIt+` `+should+` be `+newCode,
		`(?:a )?better name(?: (?:is|would be)|:) `+newCode,
		newCode+` (?:is|would be) a better name`)),
	func(w words) Intent {
		name, asCall := strings.CutSuffix(w.code("new").Bare(), "()")
		isWord := !w.code("new").IsMarked()
		if caseStyle().MatchString(name) || isWord && (among(strings.ToLower(name), vagueNames) || manner().MatchString(w.text)) {
			return nil
		}
		return Rename{Subject: w.subject(), To: name, AsCall: asCall, MayMeanCall: isWord && !w.says("name")}
	},
}
