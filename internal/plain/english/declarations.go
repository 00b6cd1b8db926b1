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
		subject+should+` be an? `+modifiers+`(?: nested| inner)? (?P<noun>method|field|class)`,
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

const (
	constantName = `(?-i:[A-Z][A-Z_\d]+)`
	aConstant    = `(?:an? |the )?(?:(?:named|new|private|static|final|class|string) )*(?:constant|const)` +
		"(?:,? (?:(?:named|called|like|such as) )?(?P<new>`\\w+`|" + constantName + "))?"
	aValue = `(?:it|this|` + the + `(?:magic )?(?:string|literal|number|value)|` + the + named + `|(?P<named>-\d+))`
)

var extractConstant = kind{
	forms(either(
		`(?:extract|factor out|pull out|move|put|turn|make)(?: `+aValue+`)??(?: out)?(?: to| into| in| as)? `+aConstant,
		`(?:extract|factor out|pull out)(?: `+aValue+`)??(?: out)? (?:to|into|as) `+"`?(?P<new>"+constantName+")`?",
		`(?:define|declare|introduce|create|use) `+aConstant+`(?: for (?:it|this|`+the+named+`))?`,
		`(?:(?:it|this|`+named+`) )?`+should+` be(?: extracted (?:to|into|as)| made)? `+aConstant)),
	func(w words) Intent {
		if w.says("use ") && !w.says(" a ") || w.says("the constant") {
			return nil // One that is there already.
		}
		return ExtractConstant{w.code("named").Text(), w.code("new").Bare()}
	},
}

var existingConstant = kind{
	forms(either("(?:re)?use " + the + "(?:existing )?(?:constant )?`?(?P<new>" + constantName + ")`?(?: constant)?" + replaced)),
	func(w words) Intent { return UseConstant{w.code("new").Text()} },
}

const varWord = "`?var`?(?: keyword)?"

var inferredType = kind{forms(asked(varWord)), means(UseVar)}

var explicitType = kind{
	forms(either(
		`(?:no|avoid(?: using)?|(?:we )?(?:don'?t|do not) use) `+varWord,
		`(?:use|write|give) (?:an |the )?(?:explicit|concrete|actual|full) types?(?: name)?`+replaced,
		`(?:spell|write) (?:out the type|the type out)`+replaced)),
	means(AvoidVar),
}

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
	variableNoun = `(?:(?:new|separate) )?(?:variable|var|local|constant)`
	aVariable    = `(?:` + the + `(?:` + named + ` )?` + variableNoun + `|` + the + variableNoun + ` ` + named + `)`
	inlined      = `(?:it|this|` + aVariable + `|` + named + `)`
)

var inlineVariable = kind{
	forms(either(
		`in-?line(?: `+inlined+`)?`,
		`(?:`+inlined+` )?`+should+` be in-?lined?`,
		aVariable+` `+should+` be avoided`,
		`avoid `+aVariable,
		`no need for (?:(?:the|an?|this) )?(?:temp|temporary|intermediate) `+variableNoun,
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

const styleName = "`?(?:(?P<camel>(?:lower[ _]?)?camel[ _-]?case|mixed[ _]?caps)|(?P<snake>(?:lower[ _]?)?snake[ _-]?case)|" +
	"(?:upper|screaming)[ _-]?snake(?:[ _-]?case)?|(?P<plain>upper[ _-]?case|all[ _-]?caps))`?"

var restyle = kind{
	forms(either(
		`(?:use |(?:re)?name (?:`+it+` )?(?:to|in|using|with) )?`+styleName+`(?: (?:for|in) `+it+`(?: names?)?)?`,
		`(?:`+it+` )?(?:names? )?`+should+` (?:be|use)(?: named| written)?(?: in)? `+styleName)),
	func(w words) Intent {
		intent := Restyle{w.subject(), UpperSnakeCase}
		switch {
		case w.has("plain") && intent.Noun != "constant":
			return nil // It may be said of a string, or of one letter.
		case w.has("camel"):
			intent.Style = CamelCase
		case w.has("snake"):
			intent.Style = SnakeCase
		}
		return intent
	},
}

var export = kind{
	forms(becomes(`(?P<hide>un-?)?exported`), either(
		`(?P<hide>un-?)?export(?: `+it+`)?`,
		subject+`(?P<hide>`+needNot+`) be exported`,
		`(?P<hide>no need to|don'?t|do not) export(?: `+it+`)?`)),
	func(w words) Intent {
		if w.has("hide") {
			return Restyle{w.subject(), Unexported}
		}
		return Restyle{w.subject(), Exported}
	},
}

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
