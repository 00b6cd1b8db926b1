package english

// Reach is where a request applies besides the marked lines.
type Reach struct{ Above, Below bool }

const (
	otherPlaces = `(?:(?:(?:in|on|for|to|at) )?(?:(?:all|the|some|a few|several|other|similar|remaining) )*` +
		`(?:(?:ones?|others?|lines?|places?|methods?|cases?|occurrences?|instances?) )?` +
		`(?:below|above|elsewhere|everywhere(?: else)?|throughout(?: (?:this|the) file)?)|` +
		`(?:in|for) (?:all )?(?:the )?(?:others|other places|rest of (?:the|this) file))`
	likewise = `(?:(?:the )?same(?: (?:goes|applies|thing|comment))?(?: here and)?|likewise|similarly|ditto|` +
		`also(?: applies)?|here and|(?:this )?comes up|more of these)`
)

var reaching = lazily(`(?i)(?:[,;]\s*|\s+)\(?(?:(?:and )?` + likewise + ` ` + otherPlaces + `|` +
	`(?:and (?:below|above|elsewhere)|everywhere|throughout)` +
	`(?: (?:in )?(?:this|the) file)?)(?: too| as well)?\)?([.!?]*(?:\s*$|\s*\n)|[.!?]+ )`)

// CutReach takes "same below" and its like off a comment.
func CutReach(comment string) (rest string, reach Reach) {
	at := reaching().FindStringSubmatchIndex(comment)
	if at == nil {
		return comment, Reach{}
	}
	said := comment[at[0]:at[1]]
	return comment[:at[0]] + comment[at[len(at)-2]:], Reach{Above: !saysBelow().MatchString(said), Below: !saysAbove().MatchString(said)}
}

var (
	saysBelow = lazily(`(?i)\bbelow\b`)
	saysAbove = lazily(`(?i)\babove\b`)
)
