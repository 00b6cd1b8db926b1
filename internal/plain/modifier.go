package plain

import (
	"errors"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	// modifierWords are in their customary order.
	modifierWords = `public|protected|private|internal|abstract|static|final|readonly|transient|volatile|synchronized`
	visibilities  = "public protected private internal"

	packageAccess = `(?P<package>package(?:[- ](?:private|protected|local|visible|level|scoped?))?|default (?:access|visibility|scope))`
	oneModifier   = `(?:` + modifierWords + `)`
	modifiers     = "(?:`?(?P<modifiers>" + oneModifier + `(?:(?: and|,)? ` + oneModifier + ")*)`?(?: modifiers?| keywords?| access| visibility| scope)?)"
	newModifiers  = `(?:an? )?(?:` + modifiers + `|` + packageAccess + `(?: access| visibility)?)(?:,? (?:instead of|rather than|not) ` + oneModifier + `)?`
	onIt          = `(?: (?:on|to|for|from|in) (?:(?:an? )?(?:enum|interface|static|private) )?` + it + `)?`
)

func modifiersIn(w words) []string {
	return slices.DeleteFunc(strings.Fields(strings.ReplaceAll(w.word("modifiers"), ",", "")), func(word string) bool { return word == "and" })
}

var addModifier = kind{forms(becomes(newModifiers), wanted(the+modifiers+onIt), either(`(?:use )?`+newModifiers, `(?:make|mark|declare) `+it+` an? `+modifiers+` (?:method|field|class|variable)`,
	`(?:reduce|restrict|lower|change) (?:the )?(?:visibility|access|scope) to `+newModifiers, oneModifier+` ?[-=]> ?`+newModifiers)),
	func(s *site, w words) (repair.Candidate, error) {
		wanted := modifiersIn(w)
		if len(slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return !among(word, visibilities) })) > 1 {
			return refuse(errOtherKind)
		}
		heads := slices.DeleteFunc(s.heads(w), func(h head) bool {
			return w.has("package") && among(h.sort, "variable parameter") || slices.ContainsFunc(wanted, func(word string) bool { return !canHave(h, word) })
		})
		if len(heads) > 0 && !w.has("package") && !slices.ContainsFunc(heads, func(h head) bool { return len(missing(h, wanted)) > 0 }) {
			return refuse(errAlreadySo)
		}
		heads = slices.DeleteFunc(heads, func(h head) bool { return !w.has("package") && len(missing(h, wanted)) == 0 })
		if len(heads) > 1 && heads[0].sort == "method" && !w.has("plural") && speaksOfOne().MatchString(w.text) &&
			!slices.ContainsFunc(heads[1:], func(h head) bool { return h.sort != "parameter" }) {
			heads = heads[:1]
		}
		if !w.has("plural") || len(heads) == 0 || heads[0].sort != heads[len(heads)-1].sort {
			h, err := s.onlyHead(heads)
			if err != nil {
				return refuse(err)
			}
			heads = []head{h}
		}
		var edits []repair.Edit
		for _, h := range heads {
			if err := s.objectionTo(h, missing(h, wanted), w.has("package")); err != nil {
				return refuse(err)
			}
			edits = append(edits, s.withModifiers(h, missing(h, wanted), w.has("package"))...)
		}
		if len(edits) == 0 {
			return refuse(errAlreadySo)
		}
		return offer("Make "+heads[0].name+" "+strings.Join(wanted, " ")+w.word("package")+".", edits...)
	}}

// speaksOfOne tells "make this final", which means the method, from "final", which may as well mean its parameter.
var speaksOfOne = lazily(`(?i)\b(?:it|this)\b`)

func missing(h head, wanted []string) []string { return slices.DeleteFunc(slices.Clone(wanted), h.has) }

func canHave(h head, modifier string) bool {
	switch h.sort {
	case "variable", "parameter":
		// Without a tree, a field that has no modifier looks like a variable.
		return modifier == "final" || h.sort == "variable" && (h.node == nil || h.node.Parent.Is("program"))
	case "constructor":
		return among(modifier, visibilities)
	case "field":
		return !among(modifier, "abstract synchronized")
	case "class":
		return among(modifier, visibilities+" abstract static final")
	}
	return !among(modifier, "transient volatile readonly abstract")
}

func (s *site) withModifiers(h head, added []string, dropsVisibility bool) (edits []repair.Edit) {
	order := strings.Split(modifierWords, "|")
	slices.SortFunc(added, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	visibility, hasOne := h.modifier(visibilities)
	if dropsVisibility && hasOne {
		edits = append(edits, s.cut(extentOfToken(visibility)))
	}
	for _, word := range added {
		offset := h.rest
		if later, found := h.modifier(strings.Join(order[slices.Index(order, word):], " ")); found {
			offset = later.Start
		}
		if among(word, visibilities) && hasOne {
			edits = append(edits, extentOfToken(visibility).with(word))
		} else {
			edits = append(edits, java.Insert(offset, word+" "))
		}
	}
	return edits
}

const subject = `(?:` + it + ` )?`

var removeModifier = kind{forms(banned(the+modifiers+onIt), unwanted(the+`(?:modifier|keyword) `+modifiers+onIt), either(
	`(?:the )?(?:modifier |keyword )?`+modifiers+` `+needless+onIt,
	subject+`(?:(?:doesn'?t|does not|don'?t|do not) (?:need|have) to|need(?: not|n'?t)|(?:should|must)(?: not|n'?t)|(?:has )?no need (?:for )?to) be `+modifiers,
	`no need (?:for `+it+` to be|to (?:make|mark|declare) `+it+`(?: as)?) `+modifiers, `(?:not|non)[- ](?P<modifiers>public)`, `make `+it+` (?:non|not)[- ]`+modifiers)),
	func(s *site, w words) (repair.Candidate, error) {
		unwanted := modifiersIn(w)
		heads := slices.DeleteFunc(s.heads(w), func(h head) bool { return len(missing(h, unwanted)) > 0 })
		if !w.has("plural") || len(heads) == 0 {
			h, err := s.onlyHead(heads)
			if errors.Is(err, errOtherKind) && len(s.heads(w)) > 0 {
				err = errAlreadySo
			}
			if err != nil {
				return refuse(err)
			}
			heads = []head{h}
		}
		var edits []repair.Edit
		for _, h := range heads {
			if err := s.objectionTo(h, nil, s.language == syntax.Java && among(unwanted[0], "public protected") && !java.IsInterface(ownerOf(h))); err != nil {
				return refuse(err)
			}
			for _, word := range slices.Compact(unwanted) {
				token, _ := h.modifier(word)
				edits = append(edits, s.cut(extentOfToken(token)))
			}
		}
		return offer(`Remove "`+strings.Join(unwanted, " ")+`".`, edits...)
	}}

func ownerOf(h head) *syntax.Node {
	if h.node == nil {
		return nil
	}
	return java.Owner(h.node)
}
