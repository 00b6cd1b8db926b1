package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	// leastGarbage is there because most runs keep so little that the trees of a few files would start a collection.
	leastGarbage = 32 << 20
	// Past manyFindings, memory matters more than speed, and the heap is held to heapBudget for as long as that is affordable.
	manyFindings = 20_000
	heapBudget   = 200 << 20
)

// garbagePercent is how far the heap may grow beyond what is in use. Go's own choice is always 100.
func garbagePercent(inUse int64, findings int) int {
	garbage := inUse + leastGarbage
	if findings > manyFindings {
		garbage = max(min(garbage, heapBudget-inUse), inUse/5)
	}
	return int(100 * garbage / inUse)
}

// paceCollector sets that share anew after each collection, until it is stopped.
func paceCollector(findings int) (stop func()) {
	const smallestHeap = 4 << 20 // The runtime takes a smaller one to be this large.
	var isStopped atomic.Bool
	var pace func(struct{})
	pace = func(struct{}) {
		if !isStopped.Load() {
			inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
			metrics.Read(inUse)
			debug.SetGCPercent(garbagePercent(max(int64(inUse[0].Value.Uint64()), smallestHeap), findings))
			runtime.AddCleanup(new([64]byte), pace, struct{}{})
		}
	}
	pace(struct{}{})
	return func() { isStopped.Store(true) }
}
