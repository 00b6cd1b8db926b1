package result

import "reviewfix/repair"

// The reasons for which a defect is kept private.
const (
	Ignored repair.Reason = "ignored" // By git.
	Secret  repair.Reason = "secret"
)
