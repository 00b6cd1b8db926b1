package fixrange

import (
	"strings"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

const (
	// MaxComment is the number of characters at which a comment is cut.
	MaxComment = 4000
	maxReplies = 10
)

// LatestReplies are those that a prompt shows.
func LatestReplies(defect repair.Defect) []string {
	return defect.Replies[max(len(defect.Replies)-maxReplies, 0):]
}

// Said returns a defect's message and its replies, each on one line.
func Said(defect repair.Defect) []string {
	comments := []string{defect.Message}
	if defect.Rule != "" && !strings.Contains(defect.Message, defect.Rule) {
		comments[0] = defect.Rule + ": " + defect.Message
	}
	for _, reply := range LatestReplies(defect) {
		comments = append(comments, "Reply: "+reply)
	}
	for i, comment := range comments {
		comments[i] = text.Shorten(strings.Join(strings.Fields(comment), " "), MaxComment)
	}
	return comments
}
