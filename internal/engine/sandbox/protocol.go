package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// The judge and a server exchange lines over a Unix socket, some with file
// descriptors attached:
//
//	judge:  a setup, as JSON
//	server: "confined", with the work folder and perhaps the gate
//	server: "sandbox ready"
//
// and then for each command:
//
//	judge:  its arguments as a JSON array, with its descriptors 0, 1, 2, …
//	server: an exit, once the command and all that it started are dead
//
// Anything else that the server writes is the text of its failure, unless it
// goes on to get ready. When the lifeline pipe closes, because a limit was
// reached or the judge died, the server kills the command. When the socket
// closes, it exits.
//
// An interpreter that serves takes over after "confined". If the variable
// guardVariable is set, it holds a seccomp filter in hexadecimal. Each forked
// process starts a session and installs it, with its own id for guardSelf and
// the negated id for guardGroup.
const (
	serverName    = "judge-sandbox"
	controlFD     = 3
	lifelineFD    = 4
	confinedLine  = "confined"
	readyLine     = "sandbox ready"
	guardVariable = "JUDGE_GUARD"
	maxFDs        = 8
)

// nobody is the id of the user, and of the group, that runs the commands of a judge that is root.
const nobody = 65534

// setup tells a new server how to confine itself.
type setup struct {
	Level  Level
	Limits Limits
	View   view
	// Work is the work folder, as the command sees it.
	Work     string
	WorkDirs []string
	// Mountpoint is an empty folder on which to build the root.
	Mountpoint string
	// Join lists the cgroup v1 files through which a thread enters the box's cgroups.
	Join []string
	// DropRoot says that the user nobody is mapped, and should run the commands.
	DropRoot bool
	Env      []string
	Server   []string
}

// exit is how a command ended. Sizes are in bytes.
type exit struct {
	// errno is set if the command could not be started.
	errno  syscall.Errno
	status syscall.WaitStatus
	// The rest are over all the processes that were waited for.
	cpuMicros, peakResident, pageFaults, diskReads int64
	// floor is the server's own peak, which Linux counts in peakResident.
	floor int64
}

const exitFormat = "exit %d %d %d %d %d %d %d"

func (e exit) String() string {
	return fmt.Sprintf(exitFormat,
		int(e.errno), e.status, e.cpuMicros, e.peakResident, e.pageFaults, e.diskReads, e.floor)
}

func parseExit(line string) (e exit, err error) {
	_, err = fmt.Sscanf(line, exitFormat,
		&e.errno, &e.status, &e.cpuMicros, &e.peakResident, &e.pageFaults, &e.diskReads, &e.floor)
	return e, err
}

// channel is one end of the socket.
type channel struct {
	fd      int
	pending []byte
	// received holds the descriptors that came with the lines read so far.
	received []int
}

func (c *channel) send(line []byte, fds ...int) error {
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	line = append(line, '\n')
	for len(line) > 0 {
		n, err := unix.SendmsgN(c.fd, line, rights, nil, 0)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil {
			return err
		}
		line, rights = line[n:], nil
	}
	return nil
}

func (c *channel) hasLine() bool { return bytes.IndexByte(c.pending, '\n') >= 0 }

func (c *channel) receive() (string, error) {
	var buffer [4096]byte
	var control [16 + 4*maxFDs]byte
	for !c.hasLine() {
		n, controlSize, _, _, err := unix.Recvmsg(c.fd, buffer[:], control[:], receiveFlags)
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case err != nil:
			return "", err
		case n == 0:
			return "", io.EOF
		}
		c.pending = append(c.pending, buffer[:n]...)
		messages, err := unix.ParseSocketControlMessage(control[:controlSize])
		if err != nil {
			return "", err
		}
		for _, message := range messages {
			fds, _ := unix.ParseUnixRights(&message) // other kinds of message carry nothing to close
			c.received = append(c.received, fds...)
		}
	}
	line, rest, _ := bytes.Cut(c.pending, []byte("\n"))
	c.pending = rest
	return string(line), nil
}

// take returns the descriptors received so far, which the caller must close.
func (c *channel) take() []int {
	fds := c.received
	c.received = nil
	if receiveFlags == 0 {
		for _, fd := range fds {
			unix.CloseOnExec(fd)
		}
	}
	return fds
}

// closeFDs closes those of the descriptors that are open.
func closeFDs(fds ...int) {
	for _, fd := range fds {
		if fd >= 0 {
			_ = unix.Close(fd)
		}
	}
}
