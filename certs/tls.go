package certs

import (
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
)

// ServerTLS returns a TLS 1.3 configuration that admits the clients whose key
// accept returns nil for. A nil accept admits nobody.
//
// accept runs before the peer has proved that it holds the key, so it should
// only compare. Learn who connected from [PeerKey], after the handshake.
func (id *Identity) ServerTLS(accept func(Key) error) *tls.Config {
	config := pinned(accept)
	config.ClientAuth = tls.RequireAnyClientCert
	config.SessionTicketsDisabled = true
	config.GetCertificate = func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return id.certificate() }
	return config
}

// ClientTLS is the other side of [Identity.ServerTLS]: accept judges the server's key.
func (id *Identity) ClientTLS(accept func(Key) error) *tls.Config {
	config := pinned(accept)
	config.InsecureSkipVerify = true // the pin replaces authorities, names and dates
	config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return id.certificate() }
	return config
}

func pinned(accept func(Key) error) *tls.Config {
	if accept == nil {
		accept = Only()
	}
	return &tls.Config{
		MinVersion: tls.VersionTLS13,
		// Unlike VerifyPeerCertificate, this also runs on a resumed session.
		VerifyConnection: func(state tls.ConnectionState) error {
			key, err := PeerKey(state)
			if err != nil {
				return err
			}
			return accept(key)
		},
	}
}

// UnexpectedKeyError is how [Only] refuses a peer.
type UnexpectedKeyError struct{ Offered Key }

func (e *UnexpectedKeyError) Error() string {
	return fmt.Sprintf("the peer's key %s is not an expected one", e.Offered)
}

// Only accepts the given keys and no other.
func Only(keys ...Key) func(Key) error {
	keys = slices.Clone(keys)
	return func(offered Key) error {
		if !slices.Contains(keys, offered) {
			return &UnexpectedKeyError{offered}
		}
		return nil
	}
}

// PeerKey returns the key in the certificate that the other side presented.
func PeerKey(state tls.ConnectionState) (Key, error) {
	if len(state.PeerCertificates) == 0 {
		return Key{}, errors.New("the peer presented no certificate")
	}
	public, ok := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey)
	if !ok || len(public) != len(Key{}) {
		return Key{}, errors.New("the peer's certificate has no Ed25519 key")
	}
	if err := Key(public).Check(); err != nil {
		return Key{}, fmt.Errorf("the peer's certificate: %w", err)
	}
	return Key(public), nil
}
