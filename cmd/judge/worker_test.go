package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/server/queue"
	"github.com/judge/judge/internal/server/storage"
)

func TestAWorkerHidesAFolderOnlyIfItIsAServers(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"worker.key", storage.File} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.Repeat("k", 52)), 0o600); err != nil {
			t.Fatal(err)
		}
		config := queue.WorkerConfig{URL: "unused", Name: "one"}
		w := &workerCommand{settings: &settings{}, config: config, data: dir, cacheMiB: 1}
		if err := w.prepare(); err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(w.hide, queue.KeyFile(dir)) || slices.Contains(w.hide, dir) != (name == storage.File) {
			t.Errorf("with %s, it hides %q", name, w.hide)
		}
	}
}

func TestAServerHidesItsKeys(t *testing.T) {
	c := &serveCommand{settings: &settings{}, queue: queue.Config{Dir: "data", Credentials: "nats.creds"}}
	c.listener.KeyFile = "key.pem"
	for _, path := range []string{"data", "course", "nats.creds", "key.pem"} {
		if !slices.Contains(c.secrets("course"), path) {
			t.Errorf("%s is not hidden", path)
		}
	}
}
