package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// counter is a number in a cgroup's file, alone or after a key.
type counter struct {
	file, key string
	fd        int
}

func (c *counter) read() (int64, error) {
	var data [1024]byte
	n, err := unix.Pread(c.fd, data[:], 0)
	if err != nil {
		return 0, &fs.PathError{Op: "read", Path: c.file, Err: err}
	}
	return numberAfter(data[:n], c.key), nil
}

// cgroup limits and counts the commands of one box. Making one costs more than
// a small case does, so it lasts as long as the box, and figures are differences.
type cgroup struct {
	cgroupParent
	// dir is the v2 folder, opened so that the server can be born in it.
	dir                          int
	cpuUsed, current, peak, ooms counter
	cpuUnit                      time.Duration
	maxMemory                    int64
	// The counters at the start of the current command.
	cpuBefore, currentBefore, peakBefore int64
}

func (p *cgroupParent) create() (*cgroup, error) {
	name := fmt.Sprintf(cgroupNameFormat, os.Getpid(), rand.Uint32())
	g := &cgroup{
		cgroupParent: cgroupParent{
			unified: p.unified,
			memory:  filepath.Join(p.memory, name),
			cpu:     filepath.Join(p.cpu, name),
			pids:    filepath.Join(p.pids, name),
		},
		dir: -1,
	}
	in := func(dir, file, key string) counter { return counter{filepath.Join(dir, file), key, -1} }
	if g.unified {
		g.cpuUsed = in(g.cpu, "cpu.stat", "usage_usec ")
		g.cpuUnit = time.Microsecond
		g.current = in(g.memory, "memory.current", "")
		g.peak = in(g.memory, "memory.peak", "")
		g.ooms = in(g.memory, "memory.events", "oom_kill ")
	} else {
		g.cpuUsed = in(g.cpu, "cpuacct.usage", "")
		g.cpuUnit = time.Nanosecond
		g.current = in(g.memory, "memory.usage_in_bytes", "")
		g.peak = in(g.memory, "memory.max_usage_in_bytes", "")
		g.ooms = in(g.memory, "memory.oom_control", "oom_kill ")
	}
	if err := g.open(); err != nil {
		g.remove()
		return nil, fmt.Errorf("cannot make a cgroup: %w", err)
	}
	return g, nil
}

func (g *cgroup) open() (err error) {
	for _, dir := range g.dirs() {
		if err := os.Mkdir(dir, 0o755); err != nil {
			return err
		}
	}
	for _, c := range []*counter{&g.cpuUsed, &g.current, &g.ooms} {
		if c.fd, err = unix.Open(c.file, unix.O_RDONLY|unix.O_CLOEXEC, 0); err != nil {
			return &fs.PathError{Op: "open", Path: c.file, Err: err}
		}
	}
	// Under v2 the peak is there from Linux 5.19, and can be reset from 6.12.
	if g.peak.fd, err = unix.Open(g.peak.file, unix.O_RDWR|unix.O_CLOEXEC, 0); err != nil {
		g.peak.fd, _ = unix.Open(g.peak.file, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	}
	if g.unified {
		if g.dir, err = unix.Open(g.memory, unix.O_PATH|unix.O_CLOEXEC, 0); err != nil {
			return err
		}
	}
	return writeControl(filepath.Join(g.pids, "pids.max"), strconv.Itoa(hardTaskLimit))
}

// admit arranges for a server's commands to be in the cgroup.
func (g *cgroup) admit(attributes *syscall.SysProcAttr, s *setup) {
	if g.unified {
		attributes.UseCgroupFD, attributes.CgroupFD = true, g.dir
		return
	}
	for _, dir := range g.dirs() {
		s.Join = append(s.Join, filepath.Join(dir, "tasks"))
	}
}

// limit gives commands that much memory beyond what the ready server holds, and no swap.
func (g *cgroup) limit(memory int64) error {
	held, err := g.current.read()
	if err != nil {
		return err
	}
	g.maxMemory = held + memory
	set := func(file, value string) error { return writeControl(filepath.Join(g.memory, file), value) }
	// Files about swap are missing where the kernel does not account for it.
	optional := func(err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	}
	size := strconv.FormatInt(g.maxMemory, 10)
	if g.unified {
		return errors.Join(set("memory.max", size), optional(set("memory.swap.max", "0")))
	}
	return errors.Join(set("memory.limit_in_bytes", size), optional(set("memory.memsw.limit_in_bytes", size)),
		set("memory.swappiness", "0"), set("memory.oom_control", "0"))
}

func (g *cgroup) begin() error {
	var cpuErr, currentErr, peakErr error
	g.cpuBefore, cpuErr = g.cpuUsed.read()
	g.currentBefore, currentErr = g.current.read()
	g.peakBefore = 0
	if g.peak.fd >= 0 {
		if _, err := unix.Write(g.peak.fd, []byte("0")); err != nil {
			g.peakBefore, peakErr = g.peak.read()
		}
	}
	return errors.Join(cpuErr, currentErr, peakErr)
}

func (g *cgroup) end() (used cgroupUsage, err error) {
	cpu, cpuErr := g.cpuUsed.read()
	used.cpu = time.Duration(cpu-g.cpuBefore) * g.cpuUnit
	var peak int64
	var peakErr error
	if g.peak.fd >= 0 {
		if peak, peakErr = g.peak.read(); peak > g.peakBefore {
			used.peak = peak - g.currentBefore
		}
	}
	kills, killsErr := g.ooms.read()
	if err := errors.Join(cpuErr, peakErr, killsErr); err != nil || kills == 0 {
		return used, err
	}
	// The kernel also kills when the whole machine is short, and that is no MLE.
	if g.unified {
		used.outOfMemory = numberAfter(readProc(g.ooms.file), "oom ") > 0
	} else {
		withSwap := numberAfter(readProc(filepath.Join(g.memory, "memory.memsw.max_usage_in_bytes")), "")
		used.outOfMemory = max(peak, withSwap) > g.maxMemory-g.maxMemory/16
	}
	if !used.outOfMemory {
		return used, errors.New("the machine ran out of memory; run fewer jobs")
	}
	return used, nil
}

func (g *cgroup) remove() {
	closeFDs(g.dir, g.cpuUsed.fd, g.current.fd, g.peak.fd, g.ooms.fd)
	for _, dir := range g.dirs() {
		// The last threads of a server can take a moment to leave.
		for try := 0; errors.Is(unix.Rmdir(dir), unix.EBUSY) && try < 200; try++ {
			time.Sleep(time.Millisecond)
		}
	}
}
