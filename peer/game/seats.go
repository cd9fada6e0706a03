package game

import (
	"encoding/json"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Seats is a set of seat numbers, which count from 1. Combine sets with |, & and &^.
type Seats uint32

// SeatsOf is the set of the given seats. A number that no table has lands
// outside every table, so a move that names it is illegal.
func SeatsOf(seats ...int) Seats {
	var s Seats
	for _, seat := range seats {
		if seat < 1 || seat > MaxSeats {
			seat = MaxSeats + 1
		}
		s |= 1 << (seat - 1)
	}
	return s
}

// AllSeats is every seat of a table of n.
func AllSeats(n int) Seats { return 1<<n - 1 }

// Has reports whether seat is in the set.
func (s Seats) Has(seat int) bool { return seat >= 1 && s>>(seat-1)&1 == 1 }

// Without is the set less one seat.
func (s Seats) Without(seat int) Seats { return s &^ SeatsOf(seat) }

// Count is the size of the set.
func (s Seats) Count() int { return bits.OnesCount32(uint32(s)) }

// First is the lowest seat, or 0 for the empty set.
func (s Seats) First() int {
	if s == 0 {
		return 0
	}
	return bits.TrailingZeros32(uint32(s)) + 1
}

// All yields the seats in order.
func (s Seats) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// List is the seats in order, and never nil.
func (s Seats) List() []int { return slices.AppendSeq([]int{}, s.All()) }

func (s Seats) String() string { return fmt.Sprint(s.List()) }

// MarshalJSON writes a list of seat numbers.
func (s Seats) MarshalJSON() ([]byte, error) { return json.Marshal(s.List()) }

// UnmarshalJSON reads a list of seat numbers.
func (s *Seats) UnmarshalJSON(data []byte) error {
	var list []int
	err := json.Unmarshal(data, &list)
	*s = SeatsOf(list...)
	return err
}
