package perm_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/croupier/croupier/perm"
)

type source struct{ *rand.Rand }

func (s source) Unbiased(n uint32) uint32 { return s.Uint32N(n) }

func seeded() source { return source{rand.New(rand.NewPCG(1, 2))} }

func plainRank(p perm.Perm) *big.Int {
	rank := new(big.Int)
	for x, y := range p {
		var smaller int64
		for _, later := range p[x+1:] {
			if later < y {
				smaller++
			}
		}
		rank.Mul(rank, big.NewInt(int64(len(p)-x))).Add(rank, big.NewInt(smaller))
	}
	return rank
}

func TestRanksAreLexicographic(t *testing.T) {
	var previous perm.Perm
	for rank := range int64(720) {
		p, err := perm.Unrank(6, big.NewInt(rank))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := perm.New(p); err != nil || slices.Compare(previous, p) >= 0 || p.Rank().Int64() != rank {
			t.Fatalf("rank %d is %v, after %v", rank, p, previous)
		}
		previous = p
	}
}

func TestLargeRanks(t *testing.T) {
	src := seeded()
	for _, n := range []int{0, 1, 2, 20, 21, 22, 52, 63, 64, 65, 128, 136, 1024} {
		reversed := perm.Identity(n)
		slices.Reverse(reversed)
		for _, p := range []perm.Perm{perm.Identity(n), reversed, perm.Shuffle(n, src), perm.Shuffle(n, src)} {
			rank := p.Rank()
			back, err := perm.Unrank(n, rank)
			if rank.Cmp(plainRank(p)) != 0 || err != nil || !slices.Equal(back, p) {
				t.Errorf("%v has rank %v, which gives %v, %v", p, rank, back, err)
			}
		}
		for _, rank := range []*big.Int{nil, big.NewInt(-1), perm.Factorial(n)} {
			if _, err := perm.Unrank(n, rank); err == nil {
				t.Errorf("size %d accepted rank %v", n, rank)
			}
		}
	}
}

func TestNewRefusesWhatIsNoPermutation(t *testing.T) {
	for _, images := range [][]int{{1}, {-1, 0}, {0, 0}, {0, 1, 3}} {
		if _, err := perm.New(images); err == nil {
			t.Errorf("accepted %v", images)
		}
	}
}

func TestInvert(t *testing.T) {
	p := perm.Shuffle(52, seeded())
	if !slices.Equal(perm.Compose(p.Invert(), p), perm.Identity(52)) {
		t.Errorf("%v does not undo %v", p.Invert(), p)
	}
}

// counter spells a number in the bases that it is asked for.
type counter uint32

func (c *counter) Unbiased(n uint32) uint32 {
	digit := uint32(*c) % n
	*c /= counter(n)
	return digit
}

func TestShuffleIsUniform(t *testing.T) {
	seen := map[int64]bool{}
	for draws := range counter(120) {
		seen[perm.Shuffle(5, &draws).Rank().Int64()] = true
	}
	if len(seen) != 120 {
		t.Errorf("the 120 sequences of draws give %d permutations", len(seen))
	}
}

func BenchmarkRank(b *testing.B) {
	for _, n := range []int{52, 1024} {
		p := perm.Shuffle(n, seeded())
		for name, rank := range map[string]func(perm.Perm) *big.Int{"batched": perm.Perm.Rank, "plain": plainRank} {
			b.Run(fmt.Sprint(n, "/", name), func(b *testing.B) {
				for b.Loop() {
					rank(p)
				}
			})
		}
	}
}
