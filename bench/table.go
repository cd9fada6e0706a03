package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A table is three processes of the real program.
type table struct {
	guest  string // a player's folder
	nodes  []*exec.Cmd
	cancel context.CancelFunc
}

// sitDown starts three new players, and returns once each has been dealt cards.
func sitDown(ctx context.Context, p programs, game string) (_ *table, err error) {
	ctx, cancel := context.WithCancel(ctx)
	t := &table{cancel: cancel}
	defer func() {
		if err != nil {
			t.stop()
		}
	}()
	folder, err := os.MkdirTemp(p.dir, "")
	if err != nil {
		return nil, err
	}
	var screens []*bufio.Scanner
	args := []string{"host", "--game", game, "--players", "3"}
	for _, name := range []string{"ann", "bob", "cy"} {
		t.guest = filepath.Join(folder, name)
		screen, err := t.start(p.command(ctx, "croupier", append(args, "--name", name, "--dir", t.guest, "--listen", "127.0.0.1:0", "--yes")...))
		if err != nil {
			return nil, err
		}
		if screens = append(screens, screen); len(screens) == 1 {
			invite, err := await(screen, "croupier join ")
			if err != nil {
				return nil, err
			}
			args = []string{"join", invite}
		}
	}
	for _, screen := range screens {
		if _, err := await(screen, "deal:"); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// start runs a node whose player has typed next.
func (t *table) start(node *exec.Cmd) (*bufio.Scanner, error) {
	node.Stderr = nil
	keyboard, err := node.StdinPipe()
	if err != nil {
		return nil, err
	}
	screen, err := node.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := node.Start(); err != nil {
		return nil, err
	}
	t.nodes = append(t.nodes, node)
	_, err = io.WriteString(keyboard, "next\n")
	return bufio.NewScanner(screen), err
}

func (t *table) stop() {
	t.cancel()
	for _, node := range t.nodes {
		_ = node.Wait() // a paused table is no success
	}
}

// await returns the rest of the first line with a prefix.
func await(screen *bufio.Scanner, prefix string) (string, error) {
	for screen.Scan() {
		if rest, ok := strings.CutPrefix(screen.Text(), prefix); ok {
			return rest, nil
		}
	}
	return "", fmt.Errorf("a node ended without printing %q", prefix)
}
