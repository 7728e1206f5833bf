package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// startTimeout allows for a cold disk on a machine that is very busy.
	startTimeout = 2 * time.Minute
	// stopTimeout is how long a server gets to kill a command, or to exit.
	stopTimeout = 10 * time.Second
)

// baseEnv is the same everywhere, so that a verdict repeats.
var baseEnv = []string{
	"PATH=/usr/bin:/bin", "HOME={work}", "TMPDIR={work}", "USER=" + boxName, "LOGNAME=" + boxName,
	"LANG=C.UTF-8", "LC_ALL=C.UTF-8", "TZ=UTC",
}

// boxName is the name of a box's user, and of its machine where it has namespaces.
const boxName = "sandbox"

// Box runs commands, one at a time.
type Box struct {
	host   *Host
	limits Limits
	// fullHeap is that of its Config.
	fullHeap string
	// setup has what is settled when the server starts.
	setup    setup
	paths    *strings.Replacer
	server   *serverProcess
	control  channel
	lifeline int // -1 once cut, after which the box runs nothing
	gate     int // -1 if there is none
	cgroup   *cgroup
	work     workFolder
	// forksItself says that the server is an interpreter, whose memory is the command's too.
	forksItself bool
	// reaped is the CPU time of earlier commands.
	reaped time.Duration
	busy   atomic.Int64
}

// open builds a box at the level that the host has now.
func (h *Host) open(ctx context.Context, config Config) (*Box, error) {
	b, err := h.takeSpare()
	if err != nil {
		return nil, err
	}
	b.limits = config.Limits
	b.fullHeap = config.FullHeap
	b.forksItself = len(config.Server) > 0
	// An interpreter can take seconds to load its packages.
	stopWatching := context.AfterFunc(ctx, func() { _ = b.server.kill() })
	err = b.open(config)
	if !stopWatching() {
		err = ctx.Err()
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// newBox starts a server in its namespaces and cgroup. It does nothing until it gets its setup.
func (h *Host) newBox() (_ *Box, err error) {
	b := &Box{
		host: h, setup: setup{Level: h.level, Mountpoint: h.scratch},
		control: channel{fd: -1}, lifeline: -1, gate: -1, work: workFolder{fd: -1},
	}
	if h.cgroups != nil {
		if b.cgroup, err = h.cgroups.create(); err != nil {
			return nil, err
		}
	}
	if err := b.startServer(&b.setup); err != nil {
		b.Close()
		return nil, fmt.Errorf("cannot start the sandbox: %w", err)
	}
	return b, nil
}

func (b *Box) open(config Config) (err error) {
	h, s := b.host, b.setup
	s.Limits = config.Limits
	s.Work = path.Join(insideRoot, "work")
	s.WorkDirs = config.WorkDirs
	if !h.level.hasNamespaces() {
		if b.work.onDisk, err = os.MkdirTemp(h.scratch, "work-"); err != nil {
			return err
		}
		s.Work = b.work.onDisk
	}
	placeholders := []string{"{work}", s.Work}
	folders := map[string]string{}
	for name, source := range config.Folders {
		seen := h.level.place(name, source)
		placeholders = append(placeholders, "{"+name+"}", seen)
		folders[seen] = source
	}
	b.paths = strings.NewReplacer(placeholders...)
	s.Env = b.expand(mergeEnv(baseEnv, config.Env))
	s.Server = b.expand(config.Server)
	if h.level != LimitsOnly {
		hidden := slices.Concat(config.Hide, h.secrets())
		if h.level.hasNamespaces() {
			hidden = append(hidden, hostSockets()...)
		}
		s.View = newView(h.level, config.Toolchain, hidden, folders)
	}
	if err := b.handshake(s); err != nil {
		return err
	}
	if b.work.fresh, err = b.work.state(); err != nil {
		return err
	}
	if b.cgroup != nil {
		return b.cgroup.limit(config.Limits.Memory)
	}
	return nil
}

// Place returns the path at which commands see one of Config.Folders.
func (h *Host) Place(name, source string) string { return h.Level().place(name, source) }

// FollowsRenames reports whether an open box still sees one of Config.Folders after that has been renamed.
func (h *Host) FollowsRenames() bool { return h.Level().hasNamespaces() }

func (l Level) place(name, source string) string {
	if l.hasNamespaces() {
		return path.Join(insideRoot, name)
	}
	return source
}

// mergeEnv lets later variables replace earlier ones, as execve does not.
func mergeEnv(lists ...[]string) []string {
	return (&exec.Cmd{Env: slices.Concat(lists...)}).Environ()
}

func (b *Box) expand(args []string) []string {
	expanded := make([]string, len(args))
	for i, arg := range args {
		expanded[i] = b.paths.Replace(arg)
	}
	return expanded
}

func (b *Box) handshake(s setup) error {
	line, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if err := errors.Join(b.setTimeout(startTimeout), b.control.send(line)); err != nil {
		return b.failure("", err)
	}
	var said []string
	for {
		b.serveGateUntilSpokenTo()
		line, err := b.control.receive()
		if fds := b.control.take(); len(fds) > 0 {
			b.work.fd = fds[0]
			if len(fds) > 1 {
				b.gate = fds[1]
			}
		}
		switch {
		case err != nil:
			return b.failure(strings.Join(said, "\n"), err)
		case line == readyLine:
			return b.setTimeout(stopTimeout)
		case line != confinedLine:
			said = append(said, line)
		}
	}
}

// serveGateUntilSpokenTo lets an interpreter that serves get through its start.
func (b *Box) serveGateUntilSpokenTo() {
	slots := []unix.PollFd{{Fd: int32(b.control.fd), Events: unix.POLLIN}, {Fd: int32(b.gate), Events: unix.POLLIN}}
	for b.gate >= 0 && !b.control.hasLine() {
		_, err := unix.Poll(slots, int(startTimeout.Milliseconds()))
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil || slots[1].Revents&unix.POLLIN == 0 {
			return
		}
		b.serveGate()
	}
}

func (b *Box) setTimeout(d time.Duration) error {
	timeout := unix.NsecToTimeval(d.Nanoseconds())
	return unix.SetsockoptTimeval(b.control.fd, unix.SOL_SOCKET, unix.SO_RCVTIMEO, &timeout)
}

// failure stops a server that broke the protocol, and returns what it wrote as an error.
func (b *Box) failure(said string, err error) error {
	b.cutLifeline()
	_ = unix.Shutdown(b.control.fd, unix.SHUT_WR) // so that it exits, if it has not
	for lines := 0; lines < 20 && !errors.Is(err, io.EOF) && !errors.Is(err, unix.EAGAIN); lines++ {
		var line string
		line, err = b.control.receive()
		said += "\n" + line
	}
	said = strings.TrimSpace(said)
	if said != "" {
		return errors.New(said)
	}
	if errors.Is(err, unix.EAGAIN) {
		return errors.New("the sandbox does not answer")
	}
	return errors.New("the sandbox died")
}

func (b *Box) cutLifeline() {
	closeFDs(b.lifeline)
	b.lifeline = -1
}

// pristine reports whether the next command would find the box as it was opened.
func (b *Box) pristine() bool { return b.lifeline >= 0 && !b.work.touched() }

// Close ends the box. The teardown goes on in the background, and Host.Close waits for it.
func (b *Box) Close() {
	b.cutLifeline()
	closeFDs(b.control.fd, b.gate)
	b.host.closing.Go(func() {
		if b.server != nil {
			timer := time.AfterFunc(stopTimeout, func() { _ = b.server.kill() })
			_ = b.server.reap() // how it ended no longer matters
			timer.Stop()
		}
		b.work.remove()
		if b.cgroup != nil {
			b.cgroup.remove()
		}
	})
}
