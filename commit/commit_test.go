package commit_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/croupier/croupier/commit"
	"github.com/croupier/croupier/fairseed"
	"github.com/croupier/croupier/perm"
)

var context = []byte("table 1, stock 0, seat 2")

func TestPermutationHashesRankPlusKTimesFactorial(t *testing.T) {
	// 3! has 3 bits, so V takes 33 bytes. The rank is 4 and k is 256, so V is 1540.
	var k [commit.KSize]byte
	k[30] = 1
	v := append(make([]byte, 31), 1540>>8, 1540&0xff)
	if commit.Permutation(context, perm.Perm{2, 0, 1}, k) != sha256.Sum256(append(context[:len(context):len(context)], v...)) {
		t.Error("the commitment is not SHA-256(context ‖ V)")
	}
}

func TestTheLargestVFits(t *testing.T) {
	var k [commit.KSize]byte
	for i := range k {
		k[i] = 0xff
	}
	seen := map[[32]byte]bool{}
	sizes := []int{2, 3, 5, 8, 52, 136, 1024}
	for _, n := range sizes {
		last := perm.Identity(n)
		for i := range last {
			last[i] = n - 1 - i
		}
		seen[commit.Permutation(context, last, k)] = true
	}
	if len(seen) != len(sizes) {
		t.Error("two sizes share a commitment")
	}
}

func TestOnlyTheTrueOpeningIsValid(t *testing.T) {
	p, salts := perm.Perm{2, 0, 3, 1}, [][commit.SaltSize]byte{{1}, {2}, {3}, {4}}
	entries, err := commit.ParseEntries(context, commit.NewEntries(context, p, salts).Bytes())
	copied, _ := commit.ParseEntries([]byte("another seat"), entries.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for x := -1; x <= len(p); x++ {
		for y := -1; y <= len(p); y++ {
			for i, salt := range salts {
				o := commit.Opening{X: x, Y: y, Salt: salt}
				if entries.Check(o) != (i == x && p[i] == y) || copied.Check(o) {
					t.Errorf("wrong for %+v", o)
				}
			}
		}
	}
	if _, err := commit.ParseEntries(context, entries.Bytes()[1:]); err == nil {
		t.Error("a cut list was read")
	}
}

func TestNoCardCanBeOpenedTwice(t *testing.T) {
	salts := [][commit.SaltSize]byte{{1}, {2}, {3}}
	entries := commit.NewEntries(context, perm.Perm{1, 1, 0}, salts)
	if entries.Check(commit.Opening{X: 0, Y: 1, Salt: salts[0]}) && entries.Check(commit.Opening{X: 1, Y: 1, Salt: salts[1]}) {
		t.Error("two entries open to the same image")
	}
}

func Example() {
	secret := fairseed.NewStream(fairseed.NewSeed())
	p := perm.Shuffle(52, secret)
	salts := make([][commit.SaltSize]byte, len(p))
	for i := range salts {
		secret.Fill(salts[i][:])
	}
	published := commit.NewEntries([]byte("game 7, seat 2"), p, salts)

	// Later, show one entry and no other.
	honest := commit.Opening{X: 10, Y: p[10], Salt: salts[10]}
	lie := commit.Opening{X: 10, Y: p[11], Salt: salts[11]}
	fmt.Println(published.Check(honest), published.Check(lie))
	// Output: true false
}
