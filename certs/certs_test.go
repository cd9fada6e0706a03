package certs_test

import (
	"bytes"
	"crypto/tls"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/croupier/croupier/certs"
)

var ann, bob, eve = certs.FromSeed([32]byte{1}), certs.FromSeed([32]byte{2}), certs.FromSeed([32]byte{3})

func TestFingerprintsAsPeopleTypeThem(t *testing.T) {
	text := ann.Key().Fingerprint()
	for _, typed := range []string{
		text, strings.ToLower(text), "\ufeff " + text + "\r\n", strings.ReplaceAll(text, "-", ""),
		strings.ReplaceAll(text, "-", "\u2013"), strings.NewReplacer("O", "0", "I", "1", "B", "8", "-", " ").Replace(text),
	} {
		if key, err := certs.ParseKey(typed); err != nil || key != ann.Key() {
			t.Errorf("%q gives %v, %v", typed, key, err)
		}
	}
	for i := range text {
		for _, r := range "AZ27=é" {
			if typo := text[:i] + string(r) + text[i+1:]; typo != text {
				if _, err := certs.ParseKey(typo); err == nil {
					t.Errorf("accepted %s", typo)
				}
			}
		}
	}
	var back certs.Key
	if encoded, _ := json.Marshal(ann.Key()); json.Unmarshal(encoded, &back) != nil || back != ann.Key() {
		t.Errorf("%s gives %v", encoded, back)
	}
}

func TestWeakKeysAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"01" + strings.Repeat("00", 31):        "small order", // the identity
		strings.Repeat("00", 32):               "small order",
		"ec" + strings.Repeat("ff", 30) + "7f": "small order",
		"f0" + strings.Repeat("ff", 30) + "7f": "canonical", // y = p + 3
		"02" + strings.Repeat("00", 31):        "not an Ed25519",
	} {
		raw, _ := hex.DecodeString(text)
		_, parseErr := certs.ParseKey(certs.Key(raw).Fingerprint())
		for _, err := range []error{certs.Key(raw).Check(), parseErr} {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want %q", text, err, cause)
			}
		}
	}
}

func TestSaveWritesVersionOneAndNeverOverwrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "identity.pem")
	if err := ann.Save(path); err != nil {
		t.Fatal(err)
	}
	if err := bob.Save(path); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second save: %v", err)
	}
	if got, _ := os.ReadFile(path); string(got) != golden(t) {
		t.Errorf("saved\n%s", got)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("left %v", entries)
	}
	if id, err := certs.Load(path); err != nil || !id.Private().Equal(ann.Private()) {
		t.Errorf("loaded %v, %v", id, err)
	}
	if runtime.GOOS != "windows" {
		if err := os.Chmod(path, 0o640); err != nil {
			t.Fatal(err)
		}
		if _, err := certs.Load(path); err == nil {
			t.Error("loaded a key that others can read")
		}
	}
}

func golden(t *testing.T) string {
	text, err := os.ReadFile("testdata/identity-v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestLoadNamesTheFault(t *testing.T) {
	good := golden(t)
	for text, want := range map[string]string{
		"\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"): "<nil>",
		"":                 "not a Croupier identity",
		good[:len(good)/2]: "not a Croupier identity",
		strings.Replace(good, "Version: 1", "Version: 2", 1): "newer",
		strings.Replace(good, "AQAAAA", "AgAAAA", 1):         "does not match",
		strings.Replace(good, "AQAAAA", "AQ", 1):             "wrong length",
	} {
		path := filepath.Join(t.TempDir(), "identity.pem")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := certs.Load(path); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIdentityDoesNotPrintItsSecret(t *testing.T) {
	id := certs.FromSeed([32]byte(bytes.Repeat([]byte{'z'}, 32)))
	for _, value := range []any{id, *id, struct{ id certs.Identity }{*id}, struct{ id *certs.Identity }{id}} {
		for _, verb := range strings.Fields("%v %+v %#v %s %x %d") {
			text := fmt.Sprintf(verb, value)
			for _, secret := range []string{"zzzz", "7a7a7a", "122 122", "0x7a, 0x7a"} {
				if strings.Contains(text, secret) {
					t.Errorf("%s prints %s", verb, text)
				}
			}
		}
	}
}

// shake returns the key that the server saw, and each side's error.
func shake(t *testing.T, server, client *tls.Config) (seen certs.Key, serverErr, clientErr error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	near, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer near.Close()
	far, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer far.Close()
	_ = far.SetDeadline(time.Now().Add(time.Minute))
	dialled := make(chan error)
	go func() { dialled <- tls.Client(near, client).Handshake() }()
	conn := tls.Server(far, server)
	if serverErr = conn.Handshake(); serverErr == nil {
		seen, serverErr = certs.PeerKey(conn.ConnectionState())
	}
	return seen, serverErr, <-dialled
}

func TestPinnedTLS(t *testing.T) {
	server := ann.ServerTLS(certs.Only(bob.Key()))
	toAnn := certs.Only(ann.Key())
	if seen, serverErr, clientErr := shake(t, server, bob.ClientTLS(toAnn)); seen != bob.Key() || serverErr != nil || clientErr != nil {
		t.Fatalf("saw %v: %v, %v", seen, serverErr, clientErr)
	}
	_, _, err := shake(t, eve.ServerTLS(certs.Only(bob.Key())), bob.ClientTLS(toAnn))
	if refusal, ok := errors.AsType[*certs.UnexpectedKeyError](err); !ok || refusal.Offered != eve.Key() {
		t.Errorf("dialling the wrong server: %v", err)
	}

	anonymous, old, borrowed := bob.ClientTLS(toAnn), bob.ClientTLS(toAnn), bob.ClientTLS(toAnn)
	anonymous.GetClientCertificate = nil
	old.MinVersion, old.MaxVersion = tls.VersionTLS12, tls.VersionTLS12
	borrowed.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
		certificate, err := bob.Certificate()
		certificate.PrivateKey = eve.Private()
		return &certificate, err
	}
	for name, client := range map[string]*tls.Config{
		"another key": eve.ClientTLS(toAnn), "no certificate": anonymous, "TLS 1.2": old, "a borrowed certificate": borrowed,
	} {
		if _, err, _ := shake(t, server, client); err == nil {
			t.Errorf("admitted a client with %s", name)
		}
	}
	if _, err, _ := shake(t, ann.ServerTLS(nil), bob.ClientTLS(toAnn)); err == nil {
		t.Error("a nil rule admitted a client")
	}
}
