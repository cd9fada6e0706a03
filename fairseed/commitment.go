package fairseed

import (
	"crypto/sha256"
	"errors"
	"strings"
)

// The ways in which a seed can fail to match its hash.
var (
	ErrMismatch = errors.New("the server seed does not match the hash")

	ErrHashAsSeed = errors.New("the server seed and the hash are the same, so one was pasted for the other; " +
		"the seed is revealed only when you rotate the seed pair")

	ErrSwapped = errors.New("the server seed and the hash are swapped")

	ErrHashOfText = errors.New("the hash is of the seed's hex text, as other casinos use, not of its 32 raw bytes; " +
		"such a site's draws probably follow another scheme too")
)

// CheckHash returns nil if hash is the commitment to server. Otherwise it
// returns [ErrHashAsSeed], [ErrSwapped] or [ErrHashOfText] if that mistake
// explains the difference, and [ErrMismatch] if none does.
func CheckHash(server Seed, hash [32]byte) error {
	switch {
	case server.Hash() == hash:
		return nil
	case server == hash:
		return ErrHashAsSeed
	case Seed(hash).Hash() == server:
		return ErrSwapped
	}
	for _, text := range []string{server.Hex(), strings.ToUpper(server.Hex())} {
		if sha256.Sum256([]byte(text)) == hash || sha256.Sum256([]byte("0x"+text)) == hash {
			return ErrHashOfText
		}
	}
	return ErrMismatch
}
