package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// macOS has only the level LimitsOnly.
var errLinuxOnly = errors.New("it needs Linux")

const (
	watchInterval = 100 * time.Millisecond // each sample starts ps
	receiveFlags  = 0
	ioctlUnread   = 0x4004667f // FIONREAD
	maxrssUnit    = 1
	noCoreDump    = 0
	waitForAll    = 0
	adoptsOrphans = false
)

// closedOnExec makes a pair of descriptors that no concurrent fork inherits.
func closedOnExec(create func() ([2]int, error)) ([2]int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := create()
	if err == nil {
		unix.CloseOnExec(fds[0])
		unix.CloseOnExec(fds[1])
	}
	return fds, err
}

func pipe() ([2]int, error) {
	return closedOnExec(func() (fds [2]int, err error) {
		err = unix.Pipe(fds[:])
		return fds, err
	})
}

func anonymousFile(scratch string) (*os.File, error) {
	file, err := os.CreateTemp(scratch, "input-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}

func seal(*os.File) error { return nil }

func socketPair() ([2]int, error) {
	return closedOnExec(func() ([2]int, error) { return unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0) })
}

func prepareServer(server *exec.Cmd, s *setup, _ *cgroup) (err error) {
	if s.Level != LimitsOnly {
		return errLinuxOnly
	}
	server.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	server.Path, err = os.Executable()
	return err
}

func launch(*exec.Cmd) (*serverProcess, error) { return nil, errLinuxOnly }

func explainStart(_ Level, err error) error { return err }

type confinement struct{}

func (confinement) enter(setup) error               { return nil }
func (confinement) restrict(setup) ([]int, error)   { return nil, nil }
func (confinement) serverEnv(env []string) []string { return env }
func (confinement) floor() int64                    { return 0 }

func (confinement) spawn(args, env []string, fds []int) (int, error) {
	return forkExec(args, env, fds, syscall.SysProcAttr{})
}

func observe(server int, _ time.Duration, _ bool) snapshot { return observeWithPS(server) }
func childrenOf(int) []int                                 { return nil }
func unlinkedBytes([]int) int64                            { return 0 }
func bytesWritten([]int) int64                             { return 0 }
func pipeCapacity(int) int                                 { return 16 << 10 }
func hostSockets() []string                                { return nil }
func (*Box) serveGate() bool                               { return false }

type (
	cgroupParent struct{}
	cgroup       struct{}
)

func findCgroupParent() (*cgroupParent, error) { return nil, errLinuxOnly }
func (*cgroupParent) create() (*cgroup, error) { return nil, errLinuxOnly }
func (*cgroup) limit(int64) error              { return errLinuxOnly }
func (*cgroup) begin() error                   { return errLinuxOnly }
func (*cgroup) end() (cgroupUsage, error)      { return cgroupUsage{}, errLinuxOnly }
func (*cgroup) remove()                        {}
