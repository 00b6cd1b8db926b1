package dataset

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Sample picks size records and keeps their order. The choice rests on the seed and the records' ids alone,
// so it is the same in every release, and a larger sample holds every smaller one.
func Sample(records []Record, size int, seed int64) []Record {
	if size <= 0 || size >= len(records) {
		return records
	}
	lots, order, seen := make([]string, len(records)), make([]int, len(records)), map[string]int{}
	for i, record := range records {
		lot := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", seed, seen[record.ID], record.ID))
		lots[i], order[i] = string(lot[:]), i
		seen[record.ID]++
	}
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(lots[a], lots[b]) })
	sample := make([]Record, 0, size)
	for _, i := range slices.Sorted(slices.Values(order[:size])) {
		sample = append(sample, records[i])
	}
	return sample
}
