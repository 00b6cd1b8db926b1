package action

import "testing"

func TestCommentLinks(t *testing.T) {
	for link, want := range map[string][2]string{
		"":                                      {"", ""},
		"https://h/comment/b/pull/7":            {"https://h/comment/b/pull/7", ""},
		"https://h/a/b/pull/7#discussion_r1":    {"https://h/a/b/pull/7", "#discussion_r1"},
		"https://h/a/b/pull/7/files#r1":         {"https://h/a/b/pull/7/files", "#discussion_r1"},
		"https://h/a/-/merge_requests/7#note_1": {"https://h/a/-/merge_requests/7", "#note_1"},
		"https://h/c/a/+/7/comment/1a_2b/":      {"https://h/c/a/+/7", "/comment/1a_2b"},
		"https://h/a/comment/pull/7":            {"https://h/a/comment/pull/7", ""},
	} {
		if page, anchor := splitLink(link); [2]string{page, anchor} != want {
			t.Errorf("%s gives %q and %q", link, page, anchor)
		}
	}
}
