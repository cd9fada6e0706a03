// Yardstick measures what other ways of dealing cards cost on this machine.
//
//	go run ./yardstick -json MODE [-players N] [-hands H]
//
// It prints one JSON object. The modes are:
//
//	proofs    a hold'em hand by Barnett–Smart, with shuffle and decryption proofs
//	bare      the same hand by commutative encryption, with no proofs
//	floors    the primitives a dealing protocol is made of
//	fairseed  a plain crypto/hmac implementation of the provably fair seed scheme
//
// Times are process CPU time (user + system, garbage collector included), and
// a hand's time is that of all its players together.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
)

// A report is the JSON object that a mode prints.
type report map[string]any

func main() {
	mode := flag.String("json", "", "`mode` to measure: proofs, bare, floors or fairseed")
	players := flag.Int("players", 3, "players at the table (proofs and bare)")
	hands := flag.Int("hands", 0, "hands to time (proofs and bare); 0 means 3 for proofs, 30 for bare")
	flag.Parse()
	if *mode == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}

	r, err := run(*mode, *players, *hands)
	if err == nil {
		r["mode"] = *mode
		err = json.NewEncoder(os.Stdout).Encode(r)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "yardstick:", err)
		os.Exit(1)
	}
}

func run(mode string, players, hands int) (report, error) {
	if players < 2 || players > maxPlayers {
		return nil, fmt.Errorf("-players must be from 2 to %d", maxPlayers)
	}
	if hands < 0 {
		return nil, errors.New("-hands must not be negative")
	}
	switch mode {
	case "proofs":
		return timeHands(newProofsTable(players), players, cmp.Or(hands, 3))
	case "bare":
		return timeHands(newBareTable(players), players, cmp.Or(hands, 30))
	case "floors":
		return floors()
	case "fairseed":
		return fairseed(), nil
	}
	return nil, fmt.Errorf("unknown mode %q", mode)
}
