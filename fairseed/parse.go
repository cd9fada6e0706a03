package fairseed

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// No error here quotes its input: a seed may have been pasted into any field.

// ParseSeed reads 64 hex digits in either case, with an optional 0x and
// surrounding space.
func ParseSeed(text string) (Seed, error) { return parseHex("a seed", text) }

// ParseHash reads a commitment, in the same forms as [ParseSeed].
func ParseHash(text string) ([32]byte, error) { return parseHex("a hash", text) }

func parseHex(what, text string) (out [32]byte, err error) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		text = text[2:]
	}
	if len(text) == 2*len(out) {
		if _, err := hex.Decode(out[:], []byte(text)); err == nil {
			return out, nil
		}
	}
	if i := strings.IndexFunc(text, notHex); i >= 0 {
		return [32]byte{}, fmt.Errorf("%s has only the digits 0-9 and a-f, and character %d is something else", what, i+1)
	}
	return [32]byte{}, fmt.Errorf("%s has 64 hex digits (32 bytes), not %d", what, len(text))
}

func notHex(r rune) bool { return !strings.ContainsRune("0123456789abcdefABCDEF", r) }

// ParseNonce reads a decimal number below 2^64. It refuses leading zeros, since
// the scheme hashes the nonce as text.
func ParseNonce(text string) (uint64, error) {
	text = strings.TrimSpace(text)
	nonce, err := strconv.ParseUint(text, 10, 64)
	switch {
	case text == "":
		return 0, errors.New("the nonce is empty")
	case errors.Is(err, strconv.ErrRange):
		return 0, errors.New("a nonce must be below 2^64")
	case err != nil:
		return 0, errors.New("a nonce is a whole number in plain digits, with no sign, separator, point or exponent")
	case len(text) > 1 && text[0] == '0':
		return 0, errors.New("a nonce with leading zeros is ambiguous: 007 and 7 give different round seeds; drop the zeros")
	}
	return nonce, nil
}

// ParseNonces reads "N", or "A..B" for the nonces from A to B inclusive.
func ParseNonces(text string) (first, last uint64, err error) {
	from, to, isRange := strings.Cut(text, "..")
	if first, err = ParseNonce(from); err != nil || !isRange {
		return first, first, err
	}
	if last, err = ParseNonce(to); err != nil {
		return 0, 0, err
	}
	if last < first {
		return 0, 0, errors.New("the last nonce is below the first")
	}
	return first, last, nil
}

// ParseRange reads the number of possible values of a draw, from 1 to [MaxRange].
func ParseRange(text string) (uint64, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil || n < 1 || n > MaxRange {
		return 0, errRange
	}
	return n, nil
}

// CheckReadSize refuses a size that [Stream.Next] cannot read.
func CheckReadSize(n int) error {
	if n < 1 || n > BlockSize {
		return fmt.Errorf("a read takes 1 to %d bytes", BlockSize)
	}
	return nil
}
