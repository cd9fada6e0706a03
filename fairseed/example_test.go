package fairseed_test

import (
	"fmt"
	"log"

	"github.com/croupier/croupier/fairseed"
	"github.com/croupier/croupier/perm"
)

func Example() {
	seed, err := fairseed.ParseSeed("a6105b32383e5e20e5406c0c9287982566716707e587936641395037ee13eff3")
	if err != nil {
		log.Fatal(err)
	}
	hash, err := fairseed.ParseHash("4a3066642a7482f2faad4d6c9960b2bb7c74c9ded59484493f7a947fc2a4f92c")
	if err != nil {
		log.Fatal(err)
	}
	if err := fairseed.CheckHash(seed, hash); err != nil {
		log.Fatal(err)
	}
	verifier, err := fairseed.NewVerifier(seed, "lucky", fairseed.Draw{Range: 52, Count: 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verifier.Round(1).Values)
	// Output: [43 47 5 27]
}

func ExampleNewStream() {
	round, _ := fairseed.ParseSeed("ed433bd6372287f70c43e79cabc04f0133a15ccf72c3f2a453c46a59d7274172")
	fmt.Println(perm.Shuffle(5, fairseed.NewStream(round)))
	// Output: [2 1 3 0 4]
}

func ExampleSeed() {
	fmt.Printf("%x\n", fairseed.NewSeed())
	// Output: [secret seed]
}
