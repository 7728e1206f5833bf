package sandbox

import (
	"errors"
	"io"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

const bufferSize = 64 << 10

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// stream is the judge's end of one of a command's pipes. It never blocks, so
// that one goroutine serves them all.
type stream struct {
	fd      int // -1 once finished
	source  io.Reader
	sink    io.Writer
	buffer  *[bufferSize]byte
	pending []byte // read from source, and not yet written
	// staysOpen says that more may be added to pending later.
	staysOpen bool
}

// streams is all the pipes of a command.
type streams struct {
	all []*stream
	// theirs holds the command's ends, until they are handed over.
	theirs []int
	// stdinCopy is a second read end of standard input, which tells whether it was read.
	stdinCopy int
	// written counts the bytes of output, and stops counting soon after limit.
	written, limit int64
	// laps is nil unless the command has Laps.
	laps *lapLine
	// fullHeap is Config.FullHeap, and saidFullHeap whether the current lap has written it to stderr.
	fullHeap     string
	saidFullHeap bool
	stderr       *stream
}

func (s *streams) open(c Command, scratch string) error {
	if c.ForbidStdin {
		c.Stdin = &oneLine{}
	}
	var err error
	switch {
	case c.Peer != nil:
		err = errors.Join(s.lend(c.Peer.Stdin), s.lend(c.Peer.Stdout), s.addOutput(c.Stderr))
	case c.StdinAsFile:
		err = errors.Join(s.addFile(c.Stdin, scratch), s.addOutput(c.Stdout), s.addOutput(c.Stderr))
	default:
		err = errors.Join(s.addInput(c.Stdin), s.addOutput(c.Stdout), s.addOutput(c.Stderr))
	}
	if err == nil {
		s.stderr = s.all[len(s.all)-1]
	}
	if err == nil && c.Request != nil {
		err = errors.Join(s.addOutput(c.Reply), s.addInput(c.Request))
	}
	if err == nil && c.Laps != nil {
		err = s.addLapLine(c.Laps.Request)
	}
	if err == nil && c.ForbidStdin {
		s.stdinCopy, err = unix.FcntlInt(uintptr(s.theirs[0]), unix.F_DUPFD_CLOEXEC, 0)
	}
	return err
}

// oneLine is a newline, for a command to take if it reads at all.
type oneLine struct{}

func (*oneLine) Read(p []byte) (int, error) { return copy(p, "\n"), io.EOF }

func (s *streams) add(ours int, st *stream) error {
	ends, err := pipe()
	if err != nil {
		return err
	}
	st.fd = ends[ours]
	st.buffer = buffers.Get().(*[bufferSize]byte)
	s.all = append(s.all, st)
	s.theirs = append(s.theirs, ends[1-ours])
	share(st.fd)
	_, err = unix.FcntlInt(uintptr(st.fd), unix.F_SETFL, unix.O_NONBLOCK)
	return err
}

// share lets a command that runs as another user reopen a pipe as /dev/stdin.
func share(fd int) {
	_ = unix.Fchmod(fd, 0o666) // where pipes have no mode, there is no other user
}

func (s *streams) lend(end *os.File) error {
	fd, err := unix.FcntlInt(end.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		share(fd)
		s.theirs = append(s.theirs, fd)
	}
	return err
}

func (s *streams) addFile(source io.Reader, scratch string) error {
	file, err := anonymousFile(scratch)
	if err != nil {
		return err
	}
	defer file.Close()
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	// At an offset, so that the command's own position stays at the start.
	_, err = io.CopyBuffer(io.NewOffsetWriter(file, 0), source, buffer[:])
	return errors.Join(err, seal(file), s.lend(file))
}

func (s *streams) addOutput(sink io.Writer) error {
	if sink == nil {
		sink = io.Discard
	}
	return s.add(0, &stream{sink: sink})
}

func (s *streams) addInput(source io.Reader) error {
	st := &stream{source: source}
	if err := s.add(1, st); err != nil {
		return err
	}
	return st.feed()
}

func (s *streams) handedOver() {
	closeFDs(s.theirs...)
	s.theirs = nil
}

func (s *streams) close() {
	s.handedOver()
	closeFDs(s.stdinCopy)
	for _, st := range s.all {
		st.finish()
		buffers.Put(st.buffer)
	}
}

func (s *streams) stdinWasRead() bool {
	if s.stdinCopy < 0 {
		return false
	}
	unread, err := unix.IoctlGetInt(s.stdinCopy, ioctlUnread)
	return err == nil && unread == 0
}

// holdsBack reports whether a command may be waiting for the judge to empty or to fill a pipe.
func (s *streams) holdsBack() bool {
	for _, st := range s.all {
		if st.sink == nil {
			if !st.isIdle() && isReady(st.fd, unix.POLLOUT) {
				return true
			}
			continue
		}
		// A pipe takes no more once each of its pages is in use, and by then it is at least half full.
		// With less in it, the command has only printed between naps, and is idle.
		unread, err := unix.IoctlGetInt(st.fd, ioctlUnread)
		if err == nil && unread >= pipeCapacity(st.fd)/2 {
			return true
		}
	}
	return false
}

// isReady polls a descriptor without waiting. One that is -1 is never ready.
func isReady(fd int, event int16) bool {
	slot := []unix.PollFd{{Fd: int32(fd), Events: event}}
	_, err := unix.Poll(slot, 0)
	return err == nil && slot[0].Revents&event != 0
}

func (st *stream) finish() {
	closeFDs(st.fd)
	st.fd = -1
}

// isIdle reports whether an input has nothing to write for now.
func (st *stream) isIdle() bool { return st.staysOpen && len(st.pending) == 0 }

func (st *stream) pollRequest() unix.PollFd {
	if st.isIdle() {
		return unix.PollFd{Fd: -1}
	}
	if st.sink != nil {
		return unix.PollFd{Fd: int32(st.fd), Events: unix.POLLIN}
	}
	return unix.PollFd{Fd: int32(st.fd), Events: unix.POLLOUT}
}

// maxWrites bounds the work on one pipe, so that a fast one does not keep the limits from being checked.
const maxWrites = 16

// feed writes until the pipe is full. That the command stopped reading is no error.
func (st *stream) feed() error {
	for range maxWrites {
		if st.isIdle() {
			return nil
		}
		if len(st.pending) == 0 && st.source != nil {
			n, err := st.source.Read(st.buffer[:])
			if errors.Is(err, io.EOF) {
				st.source = nil
			} else if err != nil {
				return err
			}
			st.pending = st.buffer[:n]
		}
		if len(st.pending) == 0 && st.source == nil {
			st.finish()
			return nil
		}
		n, err := unix.Write(st.fd, st.pending)
		switch {
		case err == nil:
			st.pending = st.pending[n:]
		case errors.Is(err, unix.EAGAIN):
			return nil
		case errors.Is(err, unix.EPIPE):
			st.source, st.pending = nil, nil
		case !errors.Is(err, unix.EINTR):
			return err
		}
	}
	return nil
}

// collect reads once, and reports whether there may be more at once.
func (s *streams) collect(st *stream) (more bool, err error) {
	n, err := unix.Read(st.fd, st.buffer[:])
	switch {
	case errors.Is(err, unix.EAGAIN):
		return false, nil
	case errors.Is(err, unix.EINTR):
		return true, nil
	case err != nil:
		return false, err
	case n == 0:
		st.finish()
		return false, nil
	case s.laps != nil && st == s.laps.from:
		return s.laps.take(st.buffer[:n]), nil
	}
	data := st.buffer[:n]
	if st == s.stderr {
		data = s.takeFullHeap(data)
	}
	kept := min(int64(len(data)), max(0, s.limit-s.written))
	// The warnings count too, or a flood of them would never end.
	s.written += int64(n)
	_, err = st.sink.Write(data[:kept])
	return s.written <= s.limit, err
}

func (s *streams) serve(st *stream) error {
	if st.sink == nil {
		return st.feed()
	}
	_, err := s.collect(st)
	return err
}

// drain takes what a command that has ended left in its pipes.
func (s *streams) drain() (err error) {
	for _, st := range s.all {
		for more := st.sink != nil && st.fd >= 0; more && err == nil; {
			more, err = s.collect(st)
		}
	}
	return err
}
