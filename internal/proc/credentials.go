package proc

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// secretKey is the name of an option or a parameter that takes a secret.
	secretKey = `(?i:(?:[\w.-]*(?:passw(?:or)?d|passphrase|(?:store|key|proxy)pass|secret|token|credentials?|` +
		`(?:api|access|account|secret|private|encryption|license)[._-]?key|sonar\.login)|(?:[\w.-]*[._-]|D)?(?:pass|pwd|auth)))`
	// shellWord may hold spaces between quotes.
	shellWord = `(?:"[^"]*"|'[^']*'|\S)+`
)

// credentialForms match a credential inside a longer value. The group "cut" is what goes, and "secret" what is hidden.
var credentialForms = compileAll(
	// A Java property or an option: -Dhttps.proxyPassword=P, "-Dpassword=P Q", --token P
	`(?P<cut>(?:^|\s+)"-[-DP]?`+secretKey+`=(?P<secret>[^"]+)")`,
	`(?P<cut>(?:^|\s+)'-[-DP]?`+secretKey+`=(?P<secret>[^']+)')`,
	`(?P<cut>(?:^|\s+)-[-DP]?`+secretKey+`=(?P<secret>`+shellWord+`))`,
	`(?P<cut>(?:^|\s+)--?`+secretKey+` +(?P<secret>"[^"]*"|'[^']*'|[^-\s]\S*))`,
	`(?P<cut>(?:^|\s+)(?:-u|--user|--proxy-user)[ =][^\s:]+:(?P<secret>\S*[^\s\d]\S*))`,
	// An address: https://user:P@host, https://TOKEN@host, user:P@tcp(host)/db, jdbc:oracle:thin:user/P@host
	`://(?P<cut>(?P<secret>[^\s:/@]+):(?:x-oauth-basic)?@)`,
	`://(?P<cut>[^\s:/@]*:(?P<secret>[^\s/]+)@)`,
	`://(?P<cut>[^\s:/@]*:(?P<secret>\d*[^\d\s/,;][^\s@]*)@)`,
	`(?i:https?)://(?P<cut>(?P<secret>[^\s:/@?#]+)@)`,
	`(?P<cut>[\w.-]+:(?P<secret>[^\s@]+)@)(?:tcp|unix)\(`,
	`jdbc:oracle:\w+:(?P<cut>\w+/(?P<secret>[^\s@]+))@`,
	// A parameter: ?password=P&ssl=true, ;Password=P; and "host=db password=P"
	`\?(?P<cut>(?:`+secretKey+`|(?i:key|sig|[\w-]*signature))=(?P<secret>[^&\s"']+)&)`,
	`(?P<cut>[?&](?:`+secretKey+`|(?i:key|sig|[\w-]*signature))=(?P<secret>[^&\s"']+))`,
	`(?P<cut>(?:^|[;,\s]\s*)`+secretKey+` ?= ?(?P<secret>"[^"]*"|'[^']*'|\{[^}]*\}|[^;\s]+))`,
)

// wholeForms match a credential that cannot be cut out: without it, the value would be of no use or malformed.
var wholeForms = compileAll(
	`"`+secretKey+`"\s*:\s*"(?P<secret>(?:[^"\\]|\\.)+)"`,
	`(?m)^\s*`+secretKey+`: +(?P<secret>\S+)\s*$`,
	`(?i)<password>(?P<secret>[^<]+)<`,
	`\bmachine\s+\S+\s+login\s+\S+\s+password\s+(?P<secret>\S+)`,
	`(?i)(?:\bBearer|Authorization[:=] ?\w+|(?:private-token|job-token|api-key):) +(?P<secret>[\w.~+/=-]{8,})`,
	`(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>.*?)(?:-----END|$)`,
	`hooks\.slack\.com/services/(?P<secret>[\w/]+)`,
)

// issuedToken matches the tokens that their issuers mark with a prefix.
var issuedToken = regexp.MustCompile(`\b(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|gl(?:pat|cbt|dt|rt|ptt)-[\w.-]{20,}|` +
	`xox[abprs]-[\w-]{20,}|` +
	`(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35}|npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{20,}|hf_[A-Za-z0-9]{30,}|sq[apu]_[0-9a-f]{40}|` +
	`sk-(?:(?:ant|proj)-[\w-]{30,}|[A-Za-z0-9]{32,})|[sr]k_live_\w{20,}|eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]+)`)

// harmlessValues are switches, and the password that every JDK's trust store has.
var harmlessValues = []string{"", "true", "false", "yes", "no", "on", "off", "none", "changeit"}

func compileAll(patterns ...string) []*regexp.Regexp {
	forms := make([]*regexp.Regexp, len(patterns))
	for i, pattern := range patterns {
		forms[i] = regexp.MustCompile(pattern)
	}
	return forms
}

// cutCredentials parts a variable's value into the secrets in it and the rest. With isWhole, the rest is not to be used either.
func cutCredentials(value string) (rest string, secrets []string, isWhole bool) {
	secrets = issuedToken.FindAllString(value, -1)
	if !strings.ContainsAny(value, "=@:<\t\n ") {
		return value, secrets, false
	}
	rest = value
	for _, form := range credentialForms {
		// From the end, so that the places of earlier matches hold.
		for _, match := range slices.Backward(form.FindAllStringSubmatchIndex(rest, -1)) {
			if secret, isSecret := secretOf(form, rest, match); isSecret {
				cut := 2 * form.SubexpIndex("cut")
				rest, secrets = strings.TrimLeft(rest[:match[cut]]+rest[match[cut+1]:], " ;"), append(secrets, secret)
			}
		}
	}
	for _, form := range wholeForms {
		for _, match := range form.FindAllStringSubmatchIndex(rest, -1) {
			if secret, isSecret := secretOf(form, rest, match); isSecret {
				secrets, isWhole = append(secrets, secret), true
			}
		}
	}
	return rest, secrets, isWhole || len(secrets) > 0 && rest == ""
}

func secretOf(form *regexp.Regexp, value string, match []int) (secret string, isSecret bool) {
	group := 2 * form.SubexpIndex("secret")
	secret = strings.Trim(value[match[group]:match[group+1]], `"'{}`)
	return secret, !slices.Contains(harmlessValues, strings.ToLower(secret))
}
