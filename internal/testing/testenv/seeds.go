package testenv

import (
	"fmt"
	"os"
	"testing"
)

// Seeds is 0 to n-1, a tenth of that in a short run, or the range FIRST-LAST in CROUPIER_SEEDS.
func Seeds(t testing.TB, n uint64) (first, last uint64) {
	text := os.Getenv("CROUPIER_SEEDS")
	if text == "" {
		if testing.Short() {
			n = max(n/10, 1)
		}
		return 0, n - 1
	}
	if _, err := fmt.Sscanf(text, "%d-%d", &first, &last); err != nil {
		t.Fatalf("CROUPIER_SEEDS is FIRST-LAST: %v", err)
	}
	return first, last
}
