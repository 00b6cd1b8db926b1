package answer

import "strings"

// maxWrap is how many lines one statement may be wrapped over and still be recognized.
const maxWrap = 24

// pairing is a stretch of the file's lines and the answer's lines that stand for it.
type pairing struct {
	old, answer []line
	// at is the index of the first old line.
	at int
	// same is true if the two differ only in layout or trailing comments.
	same bool
}

// align pairs the lines that say the same, however they are wrapped, so that as much text as possible is paired.
// The stretches between them are the other pairings.
func align(old, answer []line) (pairings []pairing) {
	scores := make([][]int32, len(old)+1)
	for i := range scores {
		scores[i] = make([]int32, len(answer)+1)
	}
	oldKeys, answerKeys := keysOf(old), keysOf(answer)
	paired := func(i, j int) (score int32, olds, answers int) {
		olds, answers, size := sameRun(oldKeys[i:], answerKeys[j:])
		if size == 0 {
			return -1, 0, 0
		}
		// Of two closing braces, the one at the same depth is the counterpart.
		if score = 2*int32(size) + scores[i+olds][j+answers]; old[i].Depth == answer[j].Depth {
			score++
		}
		return score, olds, answers
	}
	for i := len(old) - 1; i >= 0; i-- {
		for j := len(answer) - 1; j >= 0; j-- {
			score, _, _ := paired(i, j)
			scores[i][j] = max(score, scores[i+1][j], scores[i][j+1])
		}
	}

	doneOld, doneAnswer := 0, 0
	advance := func(i, j int, same bool) {
		if i > doneOld || j > doneAnswer {
			pairings = append(pairings, pairing{old[doneOld:i], answer[doneAnswer:j], doneOld, same})
		}
		doneOld, doneAnswer = i, j
	}
	for i, j := 0, 0; i < len(old) && j < len(answer); {
		switch score, olds, answers := paired(i, j); scores[i][j] {
		case score:
			advance(i, j, false)
			i, j = i+olds, j+answers
			advance(i, j, true)
		case scores[i+1][j]:
			i++
		default:
			j++
		}
	}
	advance(len(old), len(answer), false)
	return pairings
}

// sameRun finds the fewest leading lines of each side that have the same tokens. Their size is 0 if there are none.
func sameRun(old, answer []string) (olds, answers, size int) {
	a, b := old[0], answer[0]
	for olds, answers = 1, 1; a != "" && b != "" && olds+answers <= maxWrap; {
		switch {
		case a == b:
			return olds, answers, size + len(a)
		case strings.HasPrefix(b, a) && olds < len(old):
			a, b, size, olds = old[olds], b[len(a):], size+len(a), olds+1
		case strings.HasPrefix(a, b) && answers < len(answer):
			a, b, size, answers = a[len(b):], answer[answers], size+len(b), answers+1
		default:
			return 0, 0, 0
		}
	}
	return 0, 0, 0
}

func keysOf(lines []line) []string {
	keys := make([]string, len(lines))
	for i, line := range lines {
		keys[i] = line.Key()
	}
	return keys
}
