package shiptest

import (
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/croupier/croupier/internal/testenv"
	tenhouv1 "github.com/croupier/croupier/proto/croupier/tenhou/v1"
)

func TestServeAnswersAsTheTenhouCommandsDo(t *testing.T) {
	t.Parallel()
	croupier := filepath.Join(unpacked(t), "croupier")
	address := await(t, start(t, exec.Command(croupier, "serve", "--listen", "127.0.0.1:0")), `^listening on (\S+) `)
	conn, err := grpc.NewClient("passthrough:///"+address, grpc.WithNoProxy(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	client := tenhouv1.NewTenhouServiceClient(conn)
	path := filepath.Join(testenv.Repo(), "tenhouconv", "testdata", "form-c-4p.xml")
	log := []byte(read(t, path))

	batches, err := receiveAll(client.Convert(t.Context(), &tenhouv1.ConvertRequest{Log: log}))
	var records strings.Builder
	for _, batch := range batches {
		for _, win := range batch.GetWins() {
			records.WriteString(win.GetRecord() + "\n")
		}
	}
	if want := mustRun(t, exec.Command(croupier, "tenhou", "convert", path)); err != nil || want == "" || records.String() != want {
		t.Errorf("Convert gave %q, %v; want %q", &records, err, want)
	}

	games, err := receiveAll(client.CheckWalls(t.Context(), &tenhouv1.CheckWallsRequest{Log: log}))
	if err != nil || len(games) != 1 || games[0].GetVerdict() != tenhouv1.Verdict_VERDICT_MATCH {
		t.Errorf("CheckWalls gave %v, %v; want one match", games, err)
	}

	for want, log := range map[codes.Code][]byte{codes.InvalidArgument: []byte("not a log"), codes.ResourceExhausted: make([]byte, 3<<20+1)} {
		if _, err := receiveAll(client.Convert(t.Context(), &tenhouv1.ConvertRequest{Log: log})); status.Code(err) != want {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func receiveAll[T any](stream grpc.ServerStreamingClient[T], err error) (all []*T, _ error) {
	for err == nil {
		var message *T
		if message, err = stream.Recv(); err == nil {
			all = append(all, message)
		}
	}
	if errors.Is(err, io.EOF) {
		return all, nil
	}
	return all, err
}
