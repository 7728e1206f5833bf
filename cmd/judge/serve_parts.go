package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/queue"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/server/web"
	"github.com/judge/judge/internal/util/text"
)

// firstLogin is the instructor's account that the first start makes.
const firstLogin = "admin"

func (s *settings) logger(verbose bool) *slog.Logger {
	options := &slog.HandlerOptions{}
	if verbose {
		options.Level = slog.LevelDebug
	}
	if s.json {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

// serve starts the parts of the server, and stops them in reverse. With no engine, it has no worker of its own.
func (c *serveCommand) serve(ctx context.Context, course *problem.Course, e *engine.Engine) (err error) {
	site := c.site
	site.Log = c.logger(c.verbose)
	site.Now = time.Now
	site.MaxUpload = c.uploadMebibytes << 20
	if site.Storage, err = storage.Open(c.queue.Dir); err != nil {
		return judgeFailed(err)
	}
	defer func() { err = cmp.Or(err, judgeFailed(site.Storage.Close())) }()
	if err := c.listener.Open(); err != nil {
		return err
	}
	defer c.listener.Close()
	// The lister's engine is not the worker's, so that a reload need not wait for a free job.
	tests := c.newLister()
	defer tests.close()
	if site.Catalog, err = c.openCatalog(ctx, course, tests); err != nil {
		return err
	}
	for _, warning := range site.Catalog.Get().Warnings {
		site.Log.Warn(warning)
	}
	for _, event := range site.Catalog.Get().Events {
		if event.IsMatch() && !event.IsOver(time.Now()) && site.Trials == nil {
			return fmt.Errorf("%s has challenges, which the server runs itself; give --trial-jobs 1 or more",
				event.File)
		}
	}
	c.queue.Storage = site.Storage
	c.queue.Task = site.Catalog.Task
	c.queue.Repair = site.Catalog.Repair
	c.queue.Log = site.Log
	dispatcher, err := queue.Start(ctx, c.queue)
	if err != nil {
		return judgeFailed(err)
	}
	defer func() { err = cmp.Or(err, judgeFailed(dispatcher.Close())) }()
	if err := site.Catalog.Rescore(site.Storage); err != nil {
		return judgeFailed(err)
	}
	site.Catalog.Prune()
	site.Queue = dispatcher
	site.Scratch = filepath.Join(c.queue.Dir, "scratch")
	if err := os.RemoveAll(site.Scratch); err != nil {
		return judgeFailed(err)
	}
	if err := os.Mkdir(site.Scratch, 0o700); err != nil {
		return judgeFailed(err)
	}
	if err := c.announce(site, dispatcher.Addr()); err != nil {
		return judgeFailed(err)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	worked := make(chan error, 1)
	if e == nil {
		worked <- nil
	} else {
		go func() {
			defer stop()
			worked <- dispatcher.RunLocal(ctx, e)
		}()
	}
	if site.Provider != nil {
		go checkProvider(ctx, site)
	}
	server := web.New(site)
	go c.reloadOnHangup(ctx, server)
	err = server.Serve(ctx, &c.listener)
	stop()
	err = errors.Join(err, <-worked)
	site.Log.Info("stopped")
	return judgeFailed(err)
}

func (c *serveCommand) openCatalog(
	ctx context.Context, course *problem.Course, tests *lister,
) (*catalog.Current, error) {
	if c.example {
		if course.Dir != "" {
			if _, err := course.Load("yahtzee-adversary"); err != nil {
				return nil, fmt.Errorf("--example-contest is on the built-in problems, "+
					"so run it outside the course in %s", course.Dir)
			}
		}
		if _, err := contest.WriteExample(c.queue.Dir, time.Now()); err != nil {
			return nil, judgeFailed(err)
		}
	}
	list := func(p *problem.Problem) (*problem.Problem, error) { return tests.list(ctx, p) }
	return catalog.Open(course, c.queue.Dir, list)
}

func (c *serveCommand) reloadOnHangup(ctx context.Context, server *web.Server) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.hangups:
			_ = server.Reload() // it logs the outcome
			if err := c.listener.LoadCertificate(); err != nil {
				server.Log.Error("the certificate was not reloaded", "error", err)
			}
		}
	}
}

// announce says where the server is. Until there is an instructor, it makes one, with a password that is shown once.
func (c *serveCommand) announce(site web.Config, workers string) error {
	users, err := site.Storage.Users()
	if err != nil {
		return err
	}
	facts := map[string]string{"url": c.listener.URL()}
	lines := "The judge is at " + facts["url"] + "\n"
	if practice := site.Catalog.Get().Event(contest.PracticeID); practice != nil {
		problems := text.Line(strings.Join(practice.Problems, ", "))
		lines += "Open to every student, for practice: " + text.Clip(problems, 500) + "\n"
	}
	if workers != "" {
		facts["workers"] = workers
		lines += fmt.Sprintf("To add a worker: judge worker --nats %s --key-file %s\n",
			workers, queue.KeyFile(c.queue.Dir))
	}
	if site.Provider != nil {
		uri, line := c.describeRedirect()
		facts["redirect_uri"] = uri
		lines += line
	}
	isAdmin := func(u model.User) bool { return u.Role == model.Instructor || model.Fold(u.Login) == firstLogin }
	if slices.ContainsFunc(users, isAdmin) {
		lines += fmt.Sprintf("If a password is lost: judge user reset LOGIN --data %s\n", c.queue.Dir)
	} else {
		first := &storage.Account{
			User:     model.User{Login: firstLogin, Role: model.Instructor},
			Password: storage.NewPassword(),
		}
		if err := site.Storage.AddUsers(first); err != nil {
			return err
		}
		facts["login"], facts["password"] = first.Login, first.Password
		lines += fmt.Sprintf("Sign in as %s, with the password %s\n"+
			"It is shown only this once. Then add your class, under Users.\n", first.Login, first.Password)
	}
	if c.listener.IsExposed() && !site.BehindProxy {
		site.Log.Warn("passwords cross the network unencrypted; give --tls-cert, or put a proxy with HTTPS in front")
	}
	site.Log.Info("serving",
		"url", facts["url"], "problems", len(site.Catalog.Get().Problems), "version", versionName())
	if c.json {
		return printJSON(facts)
	}
	_, err = fmt.Print(lines)
	return err
}
