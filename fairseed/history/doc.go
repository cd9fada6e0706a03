// Package history checks whole bet histories against the fairseed scheme: each
// commitment, any claimed results, and repeated or missing nonces.
//
// Give each file to [Checker.Read], then call [Checker.Report]. A file is CSV,
// JSON or JSON Lines; docs/fairseed.md lists the fields. A seed that one bet
// reveals counts for every bet with the same hash, in any file.
package history

// Limits on the files of one [Checker].
const (
	MaxBytes = 512 << 20 // each
	MaxBets  = 2_000_000 // together
)
