package english

import "strings"

// The kinds that remove or replace any code or text.

var repeatedWord = kind{
	forms(either(`(?:(?:remove|delete|drop) (?:the )?)?(?:duplicated?|doubled?|repeated) (?:word(?::? ` + named + `)?|` + named + `)`)),
	func(w words) Intent { return RemoveRepeatedWord{w.code("named").Bare()} },
}

var leftover = kind{
	forms(either(`(?:(?:remove|delete|drop) )?(?:(?:(?:this|it) is |is (?:this|it) )?an? |this |the )?` +
		`(?:(?:left-?over|stray) debug(?:ging)?(?: \w+)?|left-?over|debug(?:ging)? (?:remnant|left-?over|output|trace|line|print))`)),
	means(RemoveLeftover),
}

const todo = `(?:(?:add|leave|make it) )?(?:an? )?todos?`

// todoOrRemove leaves the author a choice, of which one half needs no more words.
var todoOrRemove = kind{
	forms(either(`(?:either )?(?:` + todo + ` or (?:remove|delete)(?: it| this)?|(?:remove|delete)(?: it| this)? or ` + todo + `)`)),
	means(RemoveCommentedCode),
}

func (w words) removal() Remove {
	return Remove{
		Subject: w.subject(), Ordered: w.has("order"), CallsUnused: w.says("used"),
		Asked: w.isOpenQuestion() && !w.has("order"), Follows: w.follows,
		MayMeanKeyword: strings.HasSuffix(strings.ToLower(strings.TrimSpace(w.comment)), "this."),
	}
}

var removePiece = kind{
	forms(unwanted(it), banned(the+`(?P<null>null[- ]?check)(?: (?:for|on|of) `+named+`)?`),
		either(removable, needless, `(?P<order>remove|delete|drop|omit)`, "no need to check (?:for )?(?P<null>`?null`?)")),
	func(w words) Intent {
		if w.removal().Asked {
			return nil
		}
		return RemovePiece{w.removal(), w.has("null")}
	},
}

var removeLines = kind{
	forms(unwanted(it), either(
		removable,
		needless,
		`(?P<order>remove|delete|drop|omit|rm)`,
		`(?:to be|to) (?P<order>removed?|deleted?)`,
		`(?:left-?over|stray|forgotten) (?P<noun>debug)(?:ging)?(?: code| statement| output| line| log| print)?`,
		`(?P<noun>debug)(?:ging)? left-?overs?`,
		`(?P<noun>commented[- ]out code|dead code)`,
		`duplicated? (?P<noun>import)`,
		`(?:this |the )?(?P<noun>comment|todo) (?:no longer applies|can now go)`,
		`(?P<order>remove|delete) me`,
		`(?:no|avoid|(?:don'?t|do not) (?:leave|keep|commit|check in)) (?P<noun>commented(?:[- ]out)? code)`,
		`(?:stale|obsolete) (?P<noun>comment|todo)`)),
	func(w words) Intent { return w.removal() },
}

var (
	escaped       = lazily(`\\([^\w])`)
	backReference = lazily(`\\\d|^&\pL+$|^\pL+&$`)
)

var sed = kind{
	forms(either("`s/(?P<old>(?:[^/\\\\]|\\\\.)+)/(?P<new>(?:[^/\\\\]|\\\\.)*)(?:/(?P<all>g)?)?`")),
	func(w words) Intent {
		unescape := func(group string) string { return escaped().ReplaceAllString(w.groups[group], "$1") }
		return Sed{unescape("old"), unescape("new"), w.has("all"), backReference().MatchString(w.groups["new"])}
	},
}

const (
	oldPiece = `(?:the |an? |this )?` + oldCode
	newPiece = `(?:the |an? )?` + newCode
	fates    = "removed deleted dropped inlined moved renamed used checked enough fine it this that something"
)

var literal = lazily(`^(?:null|nil|None|true|false|True|False|\d+)$`)

var substitution = kind{
	forms(either(
		oldCode+` ?(?P<sure>-?-+>|==?>) ?`+newCode,
		"`(?P<old>[^` ]+) (?P<sure>[-=]>) (?P<new>[\\pL\\d_$]+)`",
		`(?:use |call |write |(?:(?:it|this) )?`+should+` be )?`+newPiece+
			`(?: here)?,? (?:instead of|rather than|in place of|over|(?:and )?not) (?:using )?`+oldPiece,
		`instead of `+oldPiece+`,? (?:(?:you|we) (?:can|could|should) )?use `+newPiece,
		`(?P<sure>replace|change|swap|switch|correct|fix) `+oldPiece+` (?:with|by|to|for|into) `+newPiece,
		`change from `+oldPiece+` to `+newPiece,
		oldPiece+` `+should+` (?:be|read|say)(?: (?:replaced|changed|simplified) (?:with|by|to)| spelled| spelt)? `+newPiece)),
	func(w words) Intent {
		old, code := w.code("old"), w.code("new")
		// As in "if not done".
		isSentence := w.says(" not ") && (w.isOpenQuestion() || !code.IsMarked() && !w.says(", not ") && !w.says(" be "))
		if isSentence || !old.IsMarked() && among(strings.ToLower(old.Bare()), "it this that") {
			return nil
		}
		warns := w.warns(code.Text()) || w.warns(code.Bare())
		return Substitute{
			Old: old, New: code, Sure: w.has("sure"), Arrow: strings.HasSuffix(w.word("sure"), ">"), Instead: w.says("instead"),
			MayBeSwap:  among(w.word("sure"), "swap switch") || hasWord(masked(w.text), "over"),
			MayBeValue: !IsValue(old.Bare()) && (warns || literal().MatchString(code.Bare()) && w.says(" be ")),
			MayBeFate:  !code.IsMarked() && among(strings.ToLower(code.Bare()), fates),
		}
	},
}

const (
	rewritten = `(?:it|this|that|these|all (?:of )?this|` + the +
		`(?:line|statement|code|block|expression|condition|call|method body|body|method|function|check|type|return type)s?)`
	given   = `:? ?(?:(?:an?|the|of type|something like|like|this|the following):? )?` + newCode
	praised = `(?: directly| (?:should|can|could) be used| (?:is|would be|looks) ` +
		`(?:better|simpler|enough|clearer|cleaner|sufficient|more \w+))?`
	reworked = `be(?: (?:simplified|shortened|reduced|changed|rewritten|written|replaced|simpler|better|collapsed)` +
		`(?: to| as| with| by| into)?)?`
)

var (
	// exhibit announces code that shows something, and is not meant to be written.
	exhibit = lazily(`(?i)\b(?:fails?|crash(?:es)?|throws|breaks|repro\w*|upstream|elsewhere|currently|previously|originally|used to|` +
		`(?:has|had|did|does|was) this)\b`)
	article = lazily(`(?i)^(?:an?|the|this|like) `)
	typo    = lazily(`(?i)\btypo|spell|\bsp\b|^\*\pL+$|^\pL+\*$`)
)

var replacement = kind{
	forms(either(
		`\*(?P<new>\pL+)|(?P<new>\pL+)\*`,
		`(?:> ?|(?:simpler|shorter|simply|better|cleaner|try|do|write|use|call|say):? )?`+given+praised,
		`(?:`+rewritten+`(?: here)? )?(?:`+should+`|would) (?:`+reworked+`|become|read|use|call|simplify to)`+given,
		`(?:change|replace|simplify|shorten|rewrite|switch|reduce|revert|make)(?: `+rewritten+`)?`+
			`(?: back)?(?: to| with| by| as| into)?`+given,
		`declare(?: it| this)? as (?:an? )?`+newCode,
		`use (?P<new>:=)`,
		`(?:`+rewritten+` )?(?:`+should+` )?(?P<verb>return|throw|catch) (?:an? )?`+newCode+`(?: directly)?`,
		`(?:`+rewritten+` )?`+should+" (?P<new>`(?:return|throw) [^`]+`)")),
	func(w words) Intent {
		intent := Write{New: w.code("new"), Verb: w.word("verb"), Bare: w.groups["new"] == w.text, Typo: typo().MatchString(w.comment)}
		intent.Unasked = article().ReplaceAllString(w.text, "") == w.groups["new"]
		code := intent.New.Text()
		isExhibit := intent.Bare && (w.follows && exhibit().MatchString(masked(w.comment)) || code == "NullPointerException")
		isMention := intent.Bare && !w.alone && !intent.Typo && !strings.HasSuffix(code, ";")
		isAddition := w.adds && !hasWord(w.text, "be")
		if w.says("call this ") {
			return nil // It names something.
		}
		if isExhibit || isMention || isAddition || w.warns(code) || len(code) > 1000 {
			return nil
		}
		return intent
	},
}
