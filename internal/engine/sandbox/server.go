package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// init turns the process into a server if it was started as one. Doing so here
// means that any program or test that imports the judge can host a sandbox.
func init() {
	if len(os.Args) != 1 || os.Args[0] != serverName {
		return
	}
	// Commands inherit their confinement from the thread that forks them. It is
	// not the first thread, so that cgroup v1 does not charge them for the server.
	go func() {
		runtime.LockOSThread()
		if err := serve(); !errors.Is(err, io.EOF) {
			fmt.Fprintln(os.Stderr, err)
			syscall.Exit(1)
		}
		syscall.Exit(0)
	}()
	select {}
}

// server forks the commands of one box.
type server struct {
	setup
	confinement
	mutex   sync.Mutex
	current int // the running command's process, or 0
	cut     bool
	// knownFloor is what floor last returned.
	knownFloor int64
}

// serve ends with io.EOF when the judge closes the box.
func serve() error {
	control := channel{fd: controlFD}
	line, err := control.receive()
	if err != nil {
		return err
	}
	var s server
	if err := json.Unmarshal([]byte(line), &s.setup); err != nil {
		return err
	}
	if err := s.prepare(&control); err != nil {
		return err
	}
	if len(s.Server) > 0 {
		err := syscall.Exec(s.Server[0], s.Server, s.serverEnv(s.Env)) // it returns only if it fails
		return fmt.Errorf("cannot execute %s in the sandbox: %w", s.Server[0], err)
	}
	unix.CloseOnExec(controlFD)
	unix.CloseOnExec(lifelineFD)
	go s.awaitCut()
	reply := readyLine
	for {
		if err := control.send([]byte(reply)); err != nil {
			return err
		}
		if line, err = control.receive(); err != nil {
			return err
		}
		var args []string
		if err := json.Unmarshal([]byte(line), &args); err != nil {
			return err
		}
		reply = s.run(args, control.take()).String()
	}
}

func (s *server) prepare(control *channel) error {
	// Whatever the judge's own parent left open must not reach a command.
	open, _ := os.ReadDir("/dev/fd")
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > lifelineFD {
			unix.CloseOnExec(fd)
		}
	}
	if err := s.enter(s.setup); err != nil {
		return err
	}
	work, err := s.enterWork()
	if err != nil {
		return err
	}
	lowerLimit(unix.RLIMIT_CORE, noCoreDump)
	lowerLimit(unix.RLIMIT_FSIZE, uint64(s.Limits.Disk))
	lowerLimit(unix.RLIMIT_NOFILE, MaxOpenFiles)
	setStackLimit(uint64(s.Limits.Memory))
	fds, err := s.restrict(s.setup)
	if err != nil {
		return err
	}
	fds = append([]int{work}, fds...)
	defer closeFDs(fds...)
	return control.send([]byte(confinedLine), fds...)
}

func (s *server) enterWork() (fd int, err error) {
	defer unix.Umask(0o022)
	unix.Umask(0) // commands may run as another user
	err = os.Chdir(s.Work)
	for _, dir := range s.WorkDirs {
		err = errors.Join(err, os.MkdirAll(filepath.Join(s.Work, filepath.Join("/", dir)), 0o777))
	}
	if err := errors.Join(err, os.Chtimes(s.Work, time.Time{}, time.Unix(0, 0))); err != nil {
		return -1, err
	}
	return unix.Open(".", unix.O_RDONLY|unix.O_CLOEXEC, 0)
}

// lowerLimit sets a resource limit for good. It can only fail where the limit is lower already.
func lowerLimit(resource int, limit uint64) {
	_ = syscall.Setrlimit(resource, &syscall.Rlimit{Cur: limit, Max: limit})
}

// setStackLimit leaves the hard limit, since contest programs often raise their stack to it.
func setStackLimit(size uint64) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(unix.RLIMIT_STACK, &limit) == nil {
		limit.Cur = min(size, limit.Max)
		_ = syscall.Setrlimit(unix.RLIMIT_STACK, &limit) // it is within the hard limit
	}
}

func (s *server) awaitCut() {
	_, _ = os.NewFile(lifelineFD, "lifeline").Read(make([]byte, 1)) // returns only when it is cut
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.cut = true
	if s.current != 0 {
		s.kill(s.current)
	}
}

func (s *server) setCurrent(pid int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.current = pid
	if s.cut && pid != 0 {
		s.kill(pid)
	}
}

// kill signals the command that started as pid, and all that it started.
func (s *server) kill(pid int) {
	// These fail only when there is nothing left to kill.
	if s.Level.hasNamespaces() && os.Getpid() == 1 {
		_ = unix.Kill(-1, unix.SIGKILL)
		return
	}
	_ = unix.Kill(-pid, unix.SIGKILL)
	if s.Level == LimitsOnly {
		// Only here can a process leave its group. It comes to the server when its parent dies.
		for _, child := range childrenOf(os.Getpid()) {
			_ = unix.Kill(child, unix.SIGKILL)
		}
	}
}

func (s *server) run(args []string, fds []int) (ended exit) {
	pid, err := s.spawn(args, s.Env, fds)
	closeFDs(fds...)
	if err != nil {
		if !errors.As(err, &ended.errno) {
			ended.errno = unix.EINVAL
		}
		return ended
	}
	s.setCurrent(pid)
	defer s.setCurrent(0)
	over := false
	for {
		var status syscall.WaitStatus
		var used syscall.Rusage
		options := 0
		if over {
			options = syscall.WNOHANG
		}
		reaped, err := syscall.Wait4(-1, &status, options|waitForAll, &used)
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			if !adoptsOrphans {
				s.kill(pid)
			}
			ended.floor = s.floorFor(ended.peakResident)
			return ended
		case reaped == 0:
			s.kill(pid)
			time.Sleep(200 * time.Microsecond)
		default:
			ended.cpuMicros += (used.Utime.Nano() + used.Stime.Nano()) / 1000
			ended.peakResident = max(ended.peakResident, used.Maxrss*maxrssUnit)
			ended.pageFaults += used.Minflt + used.Majflt
			ended.diskReads += used.Inblock * 512
			if reaped == pid {
				ended.status, over = status, true
			}
		}
	}
}

// floorFor returns a floor to compare a command's peak with. The floor only rises, and is slow to read. So it is read
// again only for a peak above the one that is known.
func (s *server) floorFor(peak int64) int64 {
	if peak > s.knownFloor {
		s.knownFloor = s.floor()
	}
	return s.knownFloor
}

// forkExec starts a command in a session of its own.
func forkExec(args, env []string, fds []int, attributes syscall.SysProcAttr) (int, error) {
	files := make([]uintptr, len(fds))
	for i, fd := range fds {
		files[i] = uintptr(fd)
	}
	attributes.Setsid = true
	return syscall.ForkExec(args[0], args, &syscall.ProcAttr{Env: env, Files: files, Sys: &attributes})
}
