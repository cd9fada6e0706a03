package fairseed

import (
	"math"
	"testing"
)

func TestReduceAtThePublishedThreshold(t *testing.T) {
	for _, n := range []uint32{3, 52, 10_000, 65_537, 1<<31 + 1, math.MaxUint32} {
		threshold := math.MaxUint32 - math.MaxUint32%n - 1
		_, last := reduce(threshold, n)
		if _, next := reduce(threshold+1, n); !last || next {
			t.Errorf("range %d: accepts the threshold: %v, and the next: %v", n, last, next)
		}
	}
	if _, ok := reduce(math.MaxUint32, 64); !ok {
		t.Error("a power of two rejected a number")
	}
}
