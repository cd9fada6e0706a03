// Package certs gives each player a key, a name for it that people can compare,
// and TLS that trusts nothing but that key.
//
// Start with [Generate] and [Identity.Save]. Give others the identity's [Key],
// and connect with [Identity.ServerTLS] and [Identity.ClientTLS]. There is no
// certificate authority, and no clock is consulted.
package certs

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"filippo.io/edwards25519"
)

// Key is an Ed25519 public key. Its text form is its fingerprint.
type Key [32]byte

const (
	checkSize       = 3  // bytes of the key's SHA-256 that follow it
	fingerprintSize = 56 // base32 characters
	groupSize       = 7
)

// Check refuses a key that is not the one encoding of a curve point, and a key
// of small order, for which anyone can forge signatures.
func (k Key) Check() error {
	point, err := new(edwards25519.Point).SetBytes(k[:])
	if err != nil {
		return errors.New("the key is not an Ed25519 public key")
	}
	if !bytes.Equal(point.Bytes(), k[:]) {
		return errors.New("the key is not in canonical form")
	}
	if point.MultByCofactor(point).Equal(edwards25519.NewIdentityPoint()) == 1 {
		return errors.New("the key has small order, so anyone could sign for it")
	}
	return nil
}

// Fingerprint spells the whole key and three check bytes in base32, as eight
// groups of seven characters. [ParseKey] reads it back.
func (k Key) Fingerprint() string {
	check := sha256.Sum256(k[:])
	text := base32.StdEncoding.EncodeToString(append(k[:], check[:checkSize]...))
	groups := make([]string, 0, fingerprintSize/groupSize)
	for ; text != ""; text = text[groupSize:] {
		groups = append(groups, text[:groupSize])
	}
	return strings.Join(groups, "-")
}

// Short is the fingerprint's first group. It labels a key that is already
// pinned; it is too short to authenticate one.
func (k Key) Short() string { return k.Fingerprint()[:groupSize] }

// String returns the fingerprint.
func (k Key) String() string { return k.Fingerprint() }

// ParseKey reads a fingerprint in any letter case and with any spaces or
// dashes. It refuses a mistyped one, and a key that fails [Key.Check].
func ParseKey(text string) (Key, error) {
	text = strings.Map(fingerprintRune, text)
	if n := len([]rune(text)); n != fingerprintSize {
		return Key{}, fmt.Errorf("a key has %d letters and digits, not %d", fingerprintSize, n)
	}
	raw, err := base32.StdEncoding.DecodeString(text)
	if err != nil || len(raw) != len(Key{})+checkSize {
		return Key{}, errors.New("a key has only the letters A to Z and the digits 2 to 7")
	}
	key := Key(raw)
	if check := sha256.Sum256(key[:]); !bytes.Equal(raw[len(key):], check[:checkSize]) {
		return Key{}, errors.New("the key is mistyped: its check characters do not match")
	}
	if err := key.Check(); err != nil {
		return Key{}, err
	}
	return key, nil
}

// fingerprintRune drops separators, and reads the digits that base32 lacks as
// the letters they resemble.
func fingerprintRune(r rune) rune {
	switch {
	case unicode.IsSpace(r), unicode.In(r, unicode.Pd, unicode.Cf):
		return -1
	case r == '0':
		return 'O'
	case r == '1':
		return 'I'
	case r == '8':
		return 'B'
	}
	return unicode.ToUpper(r)
}

// MarshalText returns the fingerprint.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.Fingerprint()), nil }

// UnmarshalText is [ParseKey].
func (k *Key) UnmarshalText(text []byte) error {
	key, err := ParseKey(string(text))
	if err == nil {
		*k = key
	}
	return err
}
