package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/server/queue"
	"github.com/judge/judge/internal/server/storage"
)

const keyVariable = "JUDGE_WORKER_KEY"

const longestWorkerName = 100

type workerCommand struct {
	*settings
	config        queue.WorkerConfig
	keyFile, data string
	cacheMiB      uint32
	trust         bool
}

func newWorkerCommand(s *settings) *cobra.Command {
	w := &workerCommand{settings: s}
	command := &cobra.Command{
		Use:   "worker --nats URL --key-file FILE",
		Short: "Judge a server's submissions on this machine",
		Long: `Take submissions from judge serve and judge them, --jobs at a time. The worker
needs only the server's address and its key, which is worker.key in the server's
data folder; $` + keyVariable + ` may hold it instead. It fetches the problems by
itself, waits while the server is away, and hands its jobs back when it is stopped.`,
		Example: `  judge worker --nats nats://judge.example.edu:4222 --key-file worker.key
  judge worker --nats nats://127.0.0.1:4222 --data /var/lib/judge --jobs 2`,
		Args: exactArguments(0),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := w.prepare(); err != nil {
				return err
			}
			return s.withEngine(func(e *engine.Engine) error {
				if err := s.refuseLimits(e, w.trust); err != nil {
					return err
				}
				w.config.Engine = e
				err := queue.RunWorker(command.Context(), w.config)
				if errors.Is(err, queue.ErrRefused) {
					return err
				}
				return judgeFailed(err)
			})
		},
	}
	host, _ := os.Hostname() // with none, the name is asked for
	flags := command.Flags()
	flags.StringVar(&w.config.URL, "nats", "",
		"the `URL` that the server gives for workers, or that of its NATS cluster")
	flags.StringVar(&w.config.Credentials, "nats-creds", "", "sign in to the cluster with this .creds `file`")
	flags.StringVar(&w.keyFile, "key-file", "", "read the workers' key from this `file`")
	flags.StringVar(&w.data, "data", "", "take the key from the server's data `folder` on this machine")
	flags.StringVar(&w.config.Name, "name", host, "the worker's `name` in the server's pages and logs")
	flags.Uint32Var(&w.cacheMiB, "cache-mib", queue.DefaultCacheBytes>>20,
		"keep at most `N` MiB of problems that are not in use")
	flags.BoolVar(&w.trust, "trust-submissions", false,
		"judge even where submissions can read the answers and your files")
	return command
}

// prepare checks the flags, reads the key, and keeps the secrets from the sandboxes.
func (w *workerCommand) prepare() error {
	name := w.config.Name
	switch {
	case w.config.URL == "":
		return errors.New("--nats must give the URL of the server, such as nats://judge.example.edu:4222")
	case w.keyFile != "" && w.data != "":
		return errors.New("give --key-file or --data, not both")
	case name == "" || len(name) > longestWorkerName || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("--name must be one line, of 1 to %d bytes", longestWorkerName)
	case w.cacheMiB == 0:
		return errors.New("--cache-mib must be at least 1")
	case w.data != "":
		w.keyFile = queue.KeyFile(w.data)
	}
	if err := w.readKey(); err != nil {
		return err
	}
	w.hide = append(w.hide, w.keyFile, w.config.Credentials)
	// A folder that only has the key may be one such as /usr/local, which the toolchains need.
	if w.data != "" && storage.Present(w.data) == nil {
		w.hide = append(w.hide, w.data)
	}
	w.config.CacheBytes = int64(w.cacheMiB) << 20
	w.config.Log = w.logger(false)
	return os.Unsetenv(keyVariable) // so that no program started from here has it
}

// readKey takes the workers' key from its file, or else from the environment.
func (w *workerCommand) readKey() (err error) {
	if w.keyFile != "" {
		w.config.Key, err = queue.ReadKey(w.keyFile)
		return err
	}
	w.config.Key = os.Getenv(keyVariable)
	if w.config.Key == "" {
		return errors.New("the workers' key is needed: give --key-file, --data or $" + keyVariable)
	}
	if err := queue.CheckKey(w.config.Key); err != nil {
		return fmt.Errorf("$%s: %w", keyVariable, err)
	}
	return nil
}

// refuseLimits keeps other people's code from running where nothing confines it.
func (s *settings) refuseLimits(e *engine.Engine, trust bool) error {
	if e.Host().Level() == sandbox.LimitsOnly && !trust {
		return errors.New(`with isolation "limits", submissions can read the answers and your files; ` +
			"see judge doctor, or add --trust-submissions")
	}
	return nil
}
