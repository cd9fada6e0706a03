package certs

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"io"
	"math/big"
	"slices"
	"sync"
	"time"
)

// Identity is a player's private key. It prints as its public key.
type Identity struct {
	key Key
	// Functions, because fmt can look inside any other kind of field.
	private     func() ed25519.PrivateKey
	certificate func() (*tls.Certificate, error)
}

// Generate makes a new identity.
func Generate() (*Identity, error) {
	var seed [ed25519.SeedSize]byte
	if _, err := rand.Read(seed[:]); err != nil {
		return nil, fmt.Errorf("generating a key: %w", err)
	}
	return FromSeed(seed), nil
}

// FromSeed returns the identity with the given RFC 8032 private key.
func FromSeed(seed [32]byte) *Identity {
	private := ed25519.NewKeyFromSeed(seed[:])
	id := &Identity{
		key:     Key(private.Public().(ed25519.PublicKey)),
		private: func() ed25519.PrivateKey { return private },
	}
	id.certificate = sync.OnceValues(id.selfSign)
	return id
}

// Key returns the public key.
func (id *Identity) Key() Key { return id.key }

// Private returns a copy of the signing key. Keep the copy: crypto/ed25519 signs
// faster with a key that it has seen before.
func (id *Identity) Private() ed25519.PrivateKey { return slices.Clone(id.private()) }

// Certificate returns the self-signed certificate that TLS presents.
func (id *Identity) Certificate() (tls.Certificate, error) {
	certificate, err := id.certificate()
	if err != nil {
		return tls.Certificate{}, err
	}
	return *certificate, nil
}

// Format prints the public key for every verb.
func (id Identity) Format(f fmt.State, _ rune) {
	_, _ = io.WriteString(f, "identity "+id.key.Fingerprint())
}

func (id *Identity) selfSign() (*tls.Certificate, error) {
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: id.key.Fingerprint()},
		NotBefore:    time.Unix(0, 0),
		NotAfter:     time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC), // RFC 5280's "never"
		KeyUsage:     x509.KeyUsageDigitalSignature,
		ExtKeyUsage:  []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	private := id.private()
	der, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, nil
}
