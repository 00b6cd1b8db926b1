package english

import (
	"cmp"
	"strings"
)

// The kinds that are about white space and punctuation.

const (
	blankLines = `(?:(?:double|two|additional|trailing|leading|added) )?(?:(?:blank|empty|new)(?: comment)?[- ]?lines?|` +
		`vertical (?:white ?)?space)`
	blanks    = `(?:white[- ]?spaces?|spaces?|blanks|tabs?|ws)`
	newline   = `(?:new[- ]?line|line[- ]?(?:break|feed|ending)|eol)(?: character)?`
	atFileEnd = ` (?:at|to|on) (?:the )?(?:eof|end(?: of (?:the |this )?file)?)`
	trailing  = `(?:trailing ` + blanks + `|` + blanks + ` at (?:the )?(?:end of (?:the |this )?line|eol))`
	onLine    = `(?: (?:on|in|from) (?:this|the|these) lines?)?`
	// beside says where a space belongs, or does not.
	beside = `(?: (?P<side>before|after|around) (?:the )?(?P<mark>[^ ]+(?: brace| sign| parenthesis)?)(?: keyword| operator| sign)?)?`

	semicolons  = "(?:semi-?[ ]?colons?|`?;;?`?)"
	parentheses = `(?:(?:outer|enclosing) )?(?:set of )?(?:parenthes[ie]s|parens?|brackets|\(\))`
	braces      = `(?:(?:curly )?(?:braces?|brackets)|curlies|\{ ?\})`
	// shortBody is the reason that reviewers give for either rule about braces.
	shortBody = `(?:,? (?:even |also )?(?:around|for|on|in|to|with) (?:(?:this|the|an?|all|each|every) )?` +
		"(?:(?:simple|single|one|1)[- ](?:lined?|statement)? ?|`?(?:if|else|for|while|if/else)`? ?)*" +
		`(?:blocks?|statements?|clauses?|body|bodies|loops?|liners?|ifs)?)?`
)

var removeBlankLine = kind{
	forms(banned(the+blankLines), either(
		`(?:too many|double|two|duplicated?) `+blankLines,
		`one `+blankLines+` (?:too (?:many|much)|is enough)`,
		`(?:only|just) (?:needs? )?(?:one|1) `+blankLines)),
	func(w words) Intent {
		opening := strings.Fields(strings.ToLower(w.text))[0]
		return RemoveBlankLines{KeepsOne: among(opening, "too double two duplicate duplicated one only"), Several: w.says("lines")}
	},
}

const blankBeside = `(?:blank|empty|clear)[- ]line (?:(?P<above>before|above)|after|below)(?: ` + it + `)?`

var addBlankLine = kind{
	forms(wanted(the+blankBeside), either(blankBeside)),
	func(w words) Intent { return AddBlankLine{w.subject(), w.has("above")} },
}

var finalNewline = kind{
	forms(
		wanted(the+`(?:(?:(?:final|trailing|terminating|eof) )?`+newline+`(?:`+atFileEnd+`)?|(?:blank|empty) line`+atFileEnd+`)`),
		either(
			`(?:no )?`+newline+atFileEnd,
			`(?:(?:eof|final) )?`+newline,
			`(?:end (?:the |this )?file|(?:the |this )?files? `+should+` end) (?:with|in) an? `+newline)),
	means(EndWithNewline),
}

var trailingSpace = kind{
	forms(banned(the+trailing+onLine), either(
		`(?:(?:trim|fix|there(?: is|'s| are)) )?`+the+trailing+onLine,
		`white[- ]?spaces?(?: errors?)?|ws|tws`)),
	means(TrimTrailingSpace),
}

var tabsToSpaces = kind{
	forms(banned(the+`tabs?(?: characters?)?`), either(
		`(?:(?:use|indent with) )?spaces,? (?:instead of|rather than|not) tabs`,
		`(?:replace|convert|change) (?:the )?tabs? (?:with|to|by) spaces`,
		`tabs? -> spaces`)),
	means(TabsToSpaces),
}

const operators = "= == != <= >= && || += -= := + - * / %"

var markNames = map[string]string{
	"comma": ",", "commas": ",", "colon": ":", "semicolon": ";", "brace": "{", "curly brace": "{", "opening brace": "{",
	"parenthesis": "(", "paren": "(", "opening parenthesis": "(", "equals": "=", "equals sign": "=",
	"operator": operators, "operators": operators,
}

func (w words) space() AddSpace {
	mark := w.code("mark").Bare()
	return AddSpace{w.word("side"), cmp.Or(markNames[strings.ToLower(mark)], mark)}
}

var addSpace = kind{
	forms(wanted(`(?:an? |one )?(?:white[- ]?)?spaces?`+beside),
		either(`(?:white ?)?spaces? (?P<side>before|after|around) (?:the )?(?P<mark>[^ ]+)`)),
	func(w words) Intent { return w.space() },
}

var removeSpace = kind{
	forms(banned(the+`(?:double |two )?`+blanks+beside), either(`(?:double|two|too many) spaces?`)),
	func(w words) Intent { return RemoveSpace(w.space()) },
}

var removeSemicolon = kind{
	forms(banned(the+`(?:double |second |trailing )?`+semicolons), either(`(?:double|two|duplicated?) `+semicolons)),
	means(RemoveSemicolon),
}

var addSemicolon = kind{forms(wanted(the + semicolons + `(?: at the end(?: of (?:the|this) line)?)?`)), means(AddSemicolon)}

var addBraces = kind{
	forms(wanted(the+braces+shortBody), either(braces, `(?:wrap|enclose|surround|put)(?: it| this| the body)? (?:in|with) `+braces)),
	means(AddBraces),
}

var removeBraces = kind{forms(banned(the + braces + shortBody)), means(RemoveBraces)}

var trailingComma = kind{forms(wanted(the+danglingComma), either(danglingComma)), means(AddTrailingComma)}

const danglingComma = `(?:trailing|dangling) comma`

var quotes = kind{
	forms(either(`(?:(?:use|stick (?:to|with)|switch to|change to|should be) )?` +
		`(?P<quote>single|double)[- ]quotes?(?: (?:for|with) strings)?`)),
	func(w words) Intent {
		if w.word("quote") == "single" {
			return UseSingleQuotes
		}
		return UseDoubleQuotes
	},
}

var removeParentheses = kind{
	forms(banned(the + parentheses + `(?: around ` + the + `(?:` + named + `|return value|expression|condition))?`)),
	func(w words) Intent { return RemoveParentheses{w.code("named")} },
}
