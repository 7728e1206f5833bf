package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/server/queue"
	"github.com/judge/judge/internal/server/signin"
	"github.com/judge/judge/internal/server/web"
)

// Go collects garbage when the heap has doubled. A server's is small, so that would be many times a second, and pages
// would wait for it while the jobs have the cores. The ballast counts towards the heap, and is never touched.
const ballastSize = 48 << 20

type serveCommand struct {
	*settings
	listener web.Listener
	queue    queue.Config
	site     web.Config
	provider signin.Config
	hangups  chan os.Signal

	uploadMebibytes                   int64
	trialJobs                         int
	noWorker, trust, example, verbose bool
}

func newServeCommand(s *settings) *cobra.Command {
	c := &serveCommand{settings: s, hangups: make(chan os.Signal, 1)}
	command := &cobra.Command{
		Use:   "serve --data DIR",
		Short: "Run the web judge for a class or a contest",
		Long: `Serve a course's problems, assignments and contests, and judge what is submitted.
All that it records is in the data folder. The first start prints how to sign in.
SIGHUP reads the course again.`,
		Example: `  judge serve --data judge-data
  judge serve --data judge-data --example-contest
  judge serve --course algorithms --data /var/lib/judge --addr :443 --tls-cert cert.pem --tls-key key.pem
  judge serve --data judge-data --oidc-issuer https://login.example.edu --oidc-client-id judge`,
		Args: exactArguments(0),
		RunE: func(command *cobra.Command, _ []string) error {
			// Here SIGHUP is no reason to stop, so the command's own context will not do.
			ctx, stop := signal.NotifyContext(context.WithoutCancel(command.Context()), os.Interrupt, syscall.SIGTERM)
			defer stop()
			context.AfterFunc(ctx, stop)
			signal.Notify(c.hangups, syscall.SIGHUP)
			ballast := make([]byte, ballastSize)
			defer runtime.KeepAlive(ballast)
			return c.run(ctx)
		},
	}
	flags := command.Flags()
	flags.StringVar(&c.queue.Dir, "data", "", "keep the database in this `folder`")
	flags.StringVar(&c.listener.Address, "addr", "127.0.0.1:8080", "listen on this `address`")
	flags.StringVar(&c.listener.CertFile, "tls-cert", "", "serve HTTPS with the certificate in this `file`")
	flags.StringVar(&c.listener.KeyFile, "tls-key", "", "the `file` with the certificate's key")
	flags.BoolVar(&c.site.BehindProxy, "behind-proxy", false, "trust X-Forwarded-For, from a proxy that serves HTTPS")
	flags.Int64Var(&c.uploadMebibytes, "max-upload", 16, "refuse an upload above `N` MiB")
	flags.IntVar(&c.site.Rate, "rate", 30, "let a student make `N` submissions in a minute, and as many trial runs")
	flags.IntVar(&c.trialJobs, "trial-jobs", -1,
		"run `N` of the students' trials at once (default: half of --jobs, or none with --no-local-worker)")
	flags.Lookup("trial-jobs").DefValue = "0" // which keeps the -1 out of the help
	flags.StringVar(&c.queue.URL, "nats", "", "hand out work through the NATS cluster at this `URL`")
	flags.StringVar(&c.queue.Credentials, "nats-creds", "", "sign in to that cluster with this .creds `file`")
	flags.StringVar(&c.queue.Listen, "workers-addr", "", "take other machines' workers on this `address`")
	flags.BoolVar(&c.noWorker, "no-local-worker", false, "leave all judging to judge worker")
	flags.BoolVar(&c.example, "example-contest", false,
		"start a match with a challenge phase, on the three bundled TopCoder problems")
	flags.BoolVar(&c.trust, "trust-submissions", false,
		"judge even where submissions can read the answers and your files")
	flags.BoolVarP(&c.verbose, "verbose", "v", false, "log every request")
	c.addProviderFlags(command)
	return command
}

func (c *serveCommand) check() error {
	switch {
	case c.queue.Dir == "":
		return errors.New("--data must name a folder for the database")
	case (c.listener.CertFile == "") != (c.listener.KeyFile == ""):
		return errors.New("--tls-cert and --tls-key go together")
	case c.site.Rate < 1 || c.site.Rate > 1_000_000 || c.uploadMebibytes < 1 || c.uploadMebibytes > 256:
		return errors.New("--rate must be from 1 to 1000000, and --max-upload from 1 to 256")
	case c.trialJobs < -1 || c.trialJobs > 1024:
		return errors.New("--trial-jobs must be from 0 to 1024")
	case c.queue.URL != "" && c.queue.Listen != "":
		return errors.New("--workers-addr is for the built-in queue; with --nats, workers connect to that cluster")
	case c.queue.URL == "" && c.queue.Credentials != "":
		return errors.New("--nats-creds needs --nats")
	case c.noWorker && c.queue.URL == "" && c.queue.Listen == "":
		return errors.New("with --no-local-worker, other workers need --workers-addr or --nats")
	}
	return nil
}

func (c *serveCommand) run(ctx context.Context) error {
	if err := c.check(); err != nil {
		return err
	}
	provider, err := c.newProvider()
	if err != nil {
		return err
	}
	c.site.Provider = provider
	course, err := c.openCourse()
	if err != nil {
		return err
	}
	c.hide = c.secrets(course.Dir)
	c.starting = sandbox.ThroughLauncher
	if c.site.Trials, err = c.newTrialEngine(); err != nil {
		return err
	}
	if c.site.Trials != nil {
		defer closeEngine(c.site.Trials)
	}
	if c.noWorker {
		return c.serve(ctx, course, nil)
	}
	return c.withEngine(func(e *engine.Engine) error {
		if err := c.refuseLimits(e, c.trust); err != nil {
			return err
		}
		return c.serve(ctx, course, e)
	})
}

// newTrialEngine returns nil if the server is to run no trials.
func (c *serveCommand) newTrialEngine() (*engine.Engine, error) {
	own := *c.settings
	own.jobs = c.trialJobs
	if c.trialJobs < 0 && !c.noWorker {
		own.jobs = max(1, cmp.Or(c.jobs, runtime.GOMAXPROCS(0))/2)
	}
	if own.jobs <= 0 {
		return nil, nil
	}
	e, err := own.newEngine()
	if err != nil {
		return nil, judgeFailed(err)
	}
	if err := c.refuseLimits(e, c.trust); err != nil {
		closeEngine(e)
		return nil, err
	}
	return e, nil
}

// secrets lists what no submission may read, even where it lies beside a toolchain.
func (c *serveCommand) secrets(courseDir string) []string {
	return []string{c.queue.Dir, courseDir, c.listener.KeyFile, c.queue.Credentials}
}
