// Package fairseed implements the provably-fair seed scheme that YEET publishes,
// from which Croupier's seats also derive their shuffles.
//
// A server commits to a [Seed] by publishing its hash. Each bet has a
// [RoundSeed], made from that seed, the player's client seed and a nonce, and
// draws its numbers from the round seed's [Stream]. Once the server seed is
// revealed, anyone can repeat the draws.
//
// To verify bets, start with [ParseSeed], [CheckHash] and [NewVerifier]. Package
// history checks whole exported histories. How each of YEET's games turns its
// draws into a result is not part of the published scheme.
package fairseed
