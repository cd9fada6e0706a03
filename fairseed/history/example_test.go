package history_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/croupier/croupier/fairseed/history"
)

func Example() {
	const file = `{
		"server_seed": "a6105b32383e5e20e5406c0c9287982566716707e587936641395037ee13eff3",
		"server_seed_hash": "4a3066642a7482f2faad4d6c9960b2bb7c74c9ded59484493f7a947fc2a4f92c",
		"client_seed": "lucky",
		"range": 52,
		"bets": [{"nonce": 1, "value": 43}, {"nonce": 2, "value": 7}]
	}`
	var checker history.Checker
	if err := checker.Read("bets.json", strings.NewReader(file)); err != nil {
		log.Fatal(err)
	}
	report := checker.Report()
	fmt.Println(report.Verdict)
	fmt.Println(report.Findings[0].Message)
	// Output:
	// mismatch
	// nonce 2: value 1 is given as 7, but the seeds give 44
}
