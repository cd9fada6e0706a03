package web

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"

	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// fakeNode counts the calls that get past the guard.
type fakeNode struct {
	controlv1.UnimplementedControlServiceServer
	calls atomic.Int32
}

func (f *fakeNode) Say(_ context.Context, r *controlv1.SayRequest) (*controlv1.SayResponse, error) {
	f.calls.Add(1)
	if r.GetText() == "" {
		return nil, status.Error(codes.InvalidArgument, "nothing to say")
	}
	return &controlv1.SayResponse{Entry: &controlv1.Entry{Text: r.GetText()}}, nil
}

// Export fails halfway.
func (f *fakeNode) Export(_ *controlv1.ExportRequest, s controlv1.ControlService_ExportServer) error {
	f.calls.Add(1)
	_ = s.Send(&controlv1.ExportResponse{Data: make([]byte, 1<<16)})
	return status.Error(codes.Internal, "the disk failed")
}

func connect(t testing.TB, node controlv1.ControlServiceServer) *grpc.ClientConn {
	t.Helper()
	listener := bufconn.Listen(1 << 20)
	server := grpc.NewServer()
	controlv1.RegisterControlServiceServer(server, node)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	conn, err := grpc.NewClient("passthrough:///node", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func serve(t testing.TB, node controlv1.ControlServiceServer, opts Options) *Site {
	t.Helper()
	site, err := Serve(connect(t, node), opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { site.Close() })
	return site
}

type reply struct {
	code   int
	header http.Header
	body   string
	err    error // from reading the body
}

func request(t testing.TB, site *Site, method, path, body string, header map[string]string) reply {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, "http://"+site.Addr+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range header {
		r.Header.Set(name, value)
	}
	r.Host, r.Close = header["Host"], true
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(data), err}
}

// signIn does what the page does with the token in its link.
func signIn(t testing.TB, site *Site, host, token string) map[string]string {
	t.Helper()
	mac := hmac.New(sha256.New, []byte(token))
	fmt.Fprintf(mac, "%s %s", host, request(t, site, "GET", "/run", "", nil).body)
	return map[string]string{"Authorization": fmt.Sprintf("Bearer %x", mac.Sum(nil))}
}

func TestGuards(t *testing.T) {
	node := &fakeNode{}
	earlier := serve(t, node, Options{})
	earlierKey := signIn(t, earlier, earlier.Addr, earlier.Token)
	earlier.Close()
	site := serve(t, node, Options{Addr: earlier.Addr, Token: earlier.Token})
	if site.URL != earlier.URL {
		t.Fatalf("a restart changed the link from %s to %s", earlier.URL, site.URL)
	}
	_, port, _ := net.SplitHostPort(site.Addr)
	with := func(name, value string) map[string]string {
		header := signIn(t, site, site.Addr, site.Token)
		header[name] = value
		return header
	}

	for name, c := range map[string]struct {
		header map[string]string
		want   int
	}{
		"no key":                  {nil, http.StatusUnauthorized},
		"an empty key":            {with("Authorization", "Bearer "), http.StatusUnauthorized},
		"another token's key":     {signIn(t, site, site.Addr, "AAAAAAAAAAAAAAAAAAAAAAAAAA"), http.StatusUnauthorized},
		"an earlier run's key":    {earlierKey, http.StatusUnauthorized},
		"a key for another port":  {signIn(t, site, "127.0.0.1:1", site.Token), http.StatusUnauthorized},
		"a rebound name":          {with("Host", "cards.example:"+port), http.StatusForbidden},
		"another site":            {with("Origin", "https://cards.example"), http.StatusForbidden},
		"a page on another port":  {with("Origin", "http://127.0.0.1:1"), http.StatusForbidden},
		"a sandboxed frame":       {with("Origin", "null"), http.StatusForbidden},
		"a cross-site fetch":      {with("Sec-Fetch-Site", "cross-site"), http.StatusForbidden},
		"a fetch from a neighbor": {with("Sec-Fetch-Site", "same-site"), http.StatusForbidden},
	} {
		for _, path := range []string{"/api/Say", "/api/WatchStatus", "/transcript", "/audit/summary"} {
			if got := request(t, site, "POST", path, `{"text":"hi"}`, c.header); got.code != c.want {
				t.Errorf("%s at %s: status %d, want %d", name, path, got.code, c.want)
			}
		}
	}
	if got := request(t, site, "GET", "/run", "", with("Origin", "https://cards.example")); got.code != http.StatusForbidden {
		t.Errorf("another site reading: status %d", got.code)
	}
	if n := node.calls.Load(); n != 0 {
		t.Errorf("%d refused calls reached the node", n)
	}
	got := request(t, site, "POST", "/api/Say", `{"text":"hi"}`, with("Origin", "http://"+site.Addr))
	if got.code != http.StatusOK || !strings.Contains(got.body, `"hi"`) || node.calls.Load() != 1 {
		t.Errorf("the page's own call: %+v", got)
	}
}

func TestPublicFiles(t *testing.T) {
	site := serve(t, &fakeNode{}, Options{})
	for path, want := range map[string]int{"/": 200, "/main.js": 200, "/run": 200, "/style.css": 200, "/art": 404, "/%2e%2e/web.go": 404, "/api/Say": 405} {
		got := request(t, site, "GET", path, "", nil)
		if got.code != want || strings.Contains(got.body, site.Token) {
			t.Errorf("%s: status %d, want %d and no token", path, got.code, want)
		}
		policy := got.header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: policy %q", path, policy)
		}
	}
}

func TestServeRefuses(t *testing.T) {
	busy := serve(t, &fakeNode{}, Options{})
	for opts, want := range map[Options]string{
		{Addr: ":0"}:          "loopback only",
		{Addr: "0.0.0.0:0"}:   "loopback only",
		{Addr: "[::]:0"}:      "loopback only",
		{Addr: "192.0.2.1:0"}: "loopback only",
		{Token: "1234"}:       "at least 22",
		{Addr: busy.Addr}:     busy.Addr,
	} {
		if _, err := Serve(nil, opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", opts, err, want)
		}
	}
	if other := serve(t, &fakeNode{}, Options{}); other.Token == busy.Token {
		t.Error("two sites have one token")
	}
}

func TestBridgeErrors(t *testing.T) {
	site := serve(t, &fakeNode{}, Options{})
	key := signIn(t, site, site.Addr, site.Token)
	for _, c := range []struct{ method, body, want string }{
		{"Say", `{}`, `{"error":{"code":3,"message":"nothing to say"}}`},
		{"Say", `{"txet":"hi"}`, "txet"},
		{"Say", `{"text":"` + strings.Repeat("a", maxRequest) + `"}`, "too large"},
		{"Cheat", `{}`, "not found"},
	} {
		if got := request(t, site, "POST", "/api/"+c.method, c.body, key); !strings.Contains(got.body, c.want) {
			t.Errorf("%s: %q, want %q", c.method, got.body, c.want)
		}
	}
	if got := request(t, site, "POST", "/transcript", "", key); got.err == nil {
		t.Errorf("half a transcript came with status %d and no error", got.code)
	}
}

func TestInUse(t *testing.T) {
	site := serve(t, &fakeNode{}, Options{})
	during := func(header map[string]string) (inUse bool) {
		r := httptest.NewRequest(http.MethodPost, "/", nil)
		r.Header.Set("Authorization", header["Authorization"])
		site.guard.private(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { inUse = site.InUse() })).ServeHTTP(httptest.NewRecorder(), r)
		return inUse
	}
	if during(nil) || !during(signIn(t, site, site.Addr, site.Token)) || site.InUse() {
		t.Error("a site is in use exactly while it serves a call that has the key")
	}
}
