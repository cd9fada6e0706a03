package perm_test

import (
	"fmt"
	"math/big"

	"github.com/croupier/croupier/perm"
)

func ExamplePerm_Rank() {
	p, _ := perm.New([]int{2, 0, 1})
	fmt.Println(p.Rank())
	// Output: 4
}

func ExampleUnrank() {
	fmt.Println(perm.Unrank(3, big.NewInt(5)))
	// Output: [2 1 0] <nil>
}

func ExampleCompose() {
	first, second := perm.Perm{1, 2, 0}, perm.Perm{0, 2, 1}
	fmt.Println(perm.Compose(second, first))
	// Output: [2 1 0]
}
