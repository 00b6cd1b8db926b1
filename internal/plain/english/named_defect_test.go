package english

import (
	"strings"
	"testing"

	"reviewfix/internal/rules"
)

func TestEachNamedRuleExists(t *testing.T) {
	for _, name := range defectNames {
		for rule := range strings.FieldsSeq(name.rules) {
			if _, found := rules.Find(rule); !found {
				t.Errorf("there is no rule %s", rule)
			}
		}
	}
}
