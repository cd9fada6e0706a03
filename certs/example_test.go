package certs_test

import (
	"crypto/tls"
	"fmt"
	"log"
	"net"

	"github.com/croupier/croupier/certs"
)

func Example() {
	north, _ := certs.Generate()
	east, _ := certs.Generate()
	near, far := net.Pipe()
	defer near.Close()

	go func() { _ = tls.Client(far, east.ClientTLS(certs.Only(north.Key()))).Handshake() }()
	conn := tls.Server(near, north.ServerTLS(certs.Only(east.Key())))
	if err := conn.Handshake(); err != nil {
		log.Fatal(err)
	}
	caller, _ := certs.PeerKey(conn.ConnectionState())
	fmt.Println(caller == east.Key())
	// Output: true
}

func ExampleParseKey() {
	key, err := certs.ParseKey("z3gbkb6 4dxoxff mvdquqr chqsww3 sbcndnz 5nfxg34 df22b32 t6putmg")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(key)
	// Output: Z3GBKB6-4DXOXFF-MVDQUQR-CHQSWW3-SBCNDNZ-5NFXG34-DF22B32-T6PUTMG
}
