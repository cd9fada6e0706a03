package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"

	"google.golang.org/grpc/status"

	"github.com/croupier/croupier/internal/audit"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// keptAudits is how many tables' audits stay in memory.
const keptAudits = 8

// audits serves the parts of audits of the node's own transcripts. Those hold
// no hidden card, so neither do the parts.
type audits struct {
	client controlv1.ControlServiceClient
	Options

	mu   sync.Mutex
	kept []*tableAudit // the newest last
}

type tableAudit struct {
	tableID string
	asOf    string // how far the table had come
	final   bool
	parts   map[string][]byte
}

func (a *audits) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, err := a.part(r.Context(), r.PathValue("table"), r.PathValue("part"))
	if err != nil {
		http.Error(w, status.Convert(err).Message(), http.StatusBadGateway)
		return
	}
	w.Header().Set("Content-Type", "application/gzip")
	_, _ = w.Write(data)
}

// part brings an audit up to date when the page asks for its summary. Even a
// finished one can change, since a player who has left may come back.
func (a *audits) part(ctx context.Context, tableID, name string) ([]byte, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	isWanted := func(kept *tableAudit) bool { return kept.tableID == tableID }
	known := &tableAudit{}
	if i := slices.IndexFunc(a.kept, isWanted); i >= 0 {
		if known = a.kept[i]; name != summaryPart {
			return known.parts[name], nil
		}
	}
	fresh, err := a.update(ctx, tableID, known)
	if err != nil {
		return nil, err
	}
	a.kept = append(slices.DeleteFunc(a.kept, isWanted), fresh)
	a.kept = slices.Delete(a.kept, 0, max(0, len(a.kept)-keptAudits))
	return fresh.parts[name], nil
}

func (a *audits) update(ctx context.Context, tableID string, known *tableAudit) (*tableAudit, error) {
	response, err := a.client.GetStatus(ctx, &controlv1.GetStatusRequest{})
	s := response.GetStatus()
	fresh := &tableAudit{tableID: tableID, parts: map[string][]byte{}}
	var transcript io.ReadCloser
	switch {
	case s.GetTableId() == tableID:
		fresh.asOf, fresh.final = fmt.Sprint(s.GetState(), s.GetOffset()), s.GetResult() != nil
		if fresh.asOf == known.asOf {
			return known, nil
		}
		transcript = a.exported(ctx)
	case a.Start != nil:
		transcript, err = a.Start.Transcript(tableID)
	case err == nil:
		err = errors.New("your node has left that table")
	}
	if err != nil && known.final {
		return known, nil
	} else if err != nil {
		return nil, err
	}
	defer transcript.Close()
	recorder := newRecorder(func(name string, data []byte) { fresh.parts[name] = data })
	report, err := audit.Run([]audit.File{{Name: "the transcript", Reader: transcript}}, audit.Options{Games: a.Games, Hand: recorder.addHand})
	if err != nil {
		return nil, err
	}
	return fresh, recorder.addReport(report, nil)
}

func (a *audits) exported(ctx context.Context) io.ReadCloser {
	transcript, sink := io.Pipe()
	go func() {
		_, err := export(ctx, a.client, sink)
		sink.CloseWithError(err)
	}()
	return transcript
}
