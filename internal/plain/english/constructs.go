package english

import "strings"

// The kinds that name one construct of a program.

var removeCast = kind{
	forms(unwanted(the+`(?:type[- ]?)?(?:cast(?:ing|s)?|conversion)(?: to `+named+`)?`),
		unwanted(the+named+` (?:cast|conversion)`),
		either(`no need to cast(?: it| this)?(?: to (?:an? )?`+named+`)?`)),
	func(w words) Intent { return RemoveCast{strings.Trim(w.code("named").Bare(), "()")} },
}

const (
	thrown   = "(?:`?(?:throws )?(?P<named>[\\w.]*(?:Exception|Error|Throwable))`?)"
	byMethod = `(?: (?:by|from|in) (?:this|the) method)?`
)

var removeThrows = kind{
	forms(
		unwanted(the+`throws(?: clause| declaration| `+thrown+`)?`),
		unwanted(the+thrown+`(?: (?:from|in) the (?:method )?(?:signature|throws(?: clause)?))?`),
		either(
			the+thrown+` (?:is (?:never|not|no longer)|isn'?t|can(?:not|'t|\s+never) be) thrown`+byMethod,
			`(?:(?:it|this|(?:this|the) method) )?(?:doesn'?t|does not|never) throws? (?:an? )?`+thrown,
			`(?:there is )?no `+thrown+` (?:is )?thrown`+byMethod)),
	func(w words) Intent { return RemoveThrows{w.code("named").Text()} },
}

var removeElse = kind{
	forms(banned(the + `else(?: block| branch| clause| keyword| statement)?(?: after (?:an? |the )?` + "`?(?:return|throw)`?)?")),
	func(w words) Intent { return RemoveElse{w.has("order") && w.says("else b")} },
}

var diamond = kind{
	forms(asked(`(?:diamond(?: operator| syntax| notation)?|<>)(?: for \w+)?`),
		unwanted(the+`(?:generic )?(?:type (?:argument|parameter)s?|generics?(?: types?)?)(?: on the right(?:[- ]hand)?(?: side)?)?`)),
	means(UseDiamond),
}

var emptiness = kind{forms(asked("`?!?" + call("isEmpty"))), means(UseIsEmpty)}

const thisWord = "(?:`this`(?: qualifier| keyword| prefix| reference)?s?|(?:the )?this(?:es|'s| qualifier| keyword| prefix))"

var removeThis = kind{forms(banned(the + `(?:use of )?` + thisWord + onLine)), means(RemoveThis)}

const (
	imported      = `(?:it|this|them|these|` + the + named + `(?: method| constant| class)?)`
	qualifiedName = `(?:(?:fully[- ]?)?qualified (?:class |package |type )?names?|fqc?ns?|package (?:name|prefix)|` +
		`full (?:package|class) name)`
)

var staticImport = kind{
	forms(either(
		`(?:(?:use|add) )?(?:an? |the )?static(?:ally)?[- ]imports?(?: (?:for |of )?`+imported+`)?`,
		`import(?: `+imported+`)? statically`,
		`(?:`+imported+` )?(?:`+should+` be|is(?: already)?) (?:static(?:ally)? imported|imported statically)`)),
	func(w words) Intent { return Import{w.code("named").Bare(), true} },
}

var importClass = kind{
	forms(banned(the+qualifiedName), either(
		`import(?: `+imported+`)?`,
		`(?:use|add) (?:an |the )?imports?(?: for `+imported+`)?(?: (?:instead of|rather than) `+the+qualifiedName+`)?`,
		`replace `+the+qualifiedName+` (?:with|by) (?:an )?imports?`,
		`(?:`+imported+` )?`+should+` be imported`)),
	func(w words) Intent { return Import{w.code("named").Bare(), false} },
}

const level = "(?:an? )?(?:level )?`?(?:\\w*log\\w*\\.)?(?P<level>trace|debug|info|warn(?:ing)?|error)(?:\\(\\))?`?" +
	`(?P<said>(?: log(?:ging)?)?(?:[- ]level)?(?: logs?| message)?)`

// isNoLevel matches "debug" alone, which may call the line a leftover, and "error" alone, which may call it a mistake.
var isNoLevel = lazily(`(?i)^(?:debug\b.*|(?:(?:.* )?(?:can|could|may) be an? |an? )?(?:error|warning))$`)

var logLevel = kind{
	forms(becomes(level), either(
		`use `+level,
		`(?:log|print)(?: it| this)? (?:at|as|on|with|in) `+level,
		`(?:lower|raise|reduce|demote|downgrade|change|set)(?: it| this|(?: the)?(?: log(?:ging)?)? level)? to `+level,
		`(?:the )?(?:log )?level should be `+level,
		level)),
	func(w words) Intent {
		if isNoLevel().MatchString(w.text) && !strings.HasSuffix(w.word("said"), "level") {
			return nil
		}
		return LogAt{w.word("level")}
	},
}
