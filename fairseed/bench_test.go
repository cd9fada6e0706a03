package fairseed_test

import (
	"slices"
	"testing"
	"time"

	"github.com/croupier/croupier/fairseed"
)

// BenchmarkRange alternates short runs of the verifier and of the plain
// implementation on one goroutine, so that both meet the same load, and reports
// the median time of each for one nonce.
func BenchmarkRange(b *testing.B) {
	const client, run = "yardstick-client", 200
	server := fairseed.Seed{1}
	for _, c := range []struct {
		name  string
		draw  fairseed.Draw
		plain func(nonce uint64)
	}{
		{"bet", fairseed.Draw{Range: 10_000, Count: 1}, func(nonce uint64) { bet(server[:], client, nonce) }},
		{"shuffle", fairseed.Draw{Shuffle: deckSize}, func(nonce uint64) { shuffledDeck(server[:], client, nonce) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			v := verifier(b, server, client, c.draw)
			var ours, plain []time.Duration
			for first := uint64(0); b.Loop(); first += run {
				start := time.Now()
				for range v.Rounds(first, first+run-1) {
				}
				ours = append(ours, time.Since(start))
				start = time.Now()
				for nonce := first; nonce < first+run; nonce++ {
					c.plain(nonce)
				}
				plain = append(plain, time.Since(start))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ours)/run, "ns/nonce")
			b.ReportMetric(median(plain)/run, "plain-ns/nonce")
			b.ReportMetric(median(plain)/median(ours), "x-plain")
		})
	}
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

func verifier(t testing.TB, server fairseed.Seed, client string, draw fairseed.Draw) *fairseed.Verifier {
	t.Helper()
	v, err := fairseed.NewVerifier(server, client, draw)
	if err != nil {
		t.Fatal(err)
	}
	return v
}
