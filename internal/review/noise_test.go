package review

import "testing"

func TestNoise(t *testing.T) {
	for _, comment := range []string{
		"LGTM", "done.", "Thanks!", "👍", ":+1:", "+1", "Looks good to me, thanks @kim", "Good catch, fixed in 0a1b2c3d",
		"> Remove this\r\n\r\nDone", "Nice one :tada:", "",
	} {
		if !IsNoise(comment) {
			t.Errorf("%q is noise", comment)
		}
	}
	for _, comment := range []string{
		"handle the empty case here", "Looks good, but rename it", "`!=`", "typo", "final", "Remove", "Thanks, now close the stream",
		"LGTM except for the null check", "请处理空值", "0",
	} {
		if IsNoise(comment) {
			t.Errorf("%q is a request", comment)
		}
	}
}
