package sandbox

import (
	"bytes"
	"io"
	"slices"
	"time"
)

// Laps divides a command into parts that are measured and limited one by one, such as the tests of a suite.
//
// The command reads Request from file descriptor 4. It ends a lap by writing a line that starts with Prefix to 3, and
// then waits for a byte on 4. The limits on time and output hold for each lap, and the others for the whole command.
type Laps struct {
	Request []byte
	Prefix  string
	// First is the time that the first lap may take.
	First Allowance
	// OnLap gets the rest of the line, and what the lap used. All that the lap printed has been written by then.
	// It returns the time for the next lap, or false to stop the command.
	OnLap func(line []byte, used Lap) (next Allowance, goOn bool)
	// Answer, if set, gives what the command gets after OnLap, in place of the byte.
	Answer func() []byte
	// Others, if set, gets the lines that lack the Prefix.
	Others io.Writer
	// NoOvertime stops a lap as soon as its time is up, for a caller that does not ask which limit was broken.
	NoOvertime bool
}

// Allowance is an amount of time, counted as Limits counts it.
type Allowance struct {
	CPU, Wall time.Duration
}

// Lap is what one lap used.
type Lap struct {
	Usage
	// Charged is the part of its time that counts against an Allowance.
	Charged Allowance
	// WroteFiles says that the work folder is not as it was when the box was opened.
	WroteFiles bool
}

// maxLapReport bounds what a command may write to descriptor 3 in one lap. That is the runner's report and not the
// submission's output, so a small limit on output must not cut it short.
const maxLapReport = 16 << 20

// lapLine is the channel on which a command ends its laps.
type lapLine struct {
	said bytes.Buffer
	// received counts the bytes of the current lap.
	received     int
	from, answer *stream
}

// take keeps what the command has written, and reports whether there is room for more.
func (l *lapLine) take(data []byte) bool {
	l.received += len(data)
	if l.received > maxLapReport {
		return false
	}
	l.said.Write(data)
	return true
}

func (s *streams) addLapLine(request []byte) error {
	line := &lapLine{answer: &stream{pending: slices.Clone(request), staysOpen: true}}
	line.from = &stream{sink: &line.said}
	s.laps = line
	if err := s.add(0, line.from); err != nil {
		return err
	}
	return s.add(1, line.answer)
}

// serveLaps ends a lap for each whole line that the command has written with the prefix.
func (r *run) serveLaps() error {
	if r.streams.laps.received > maxLapReport {
		r.watch.breaches |= OverOutput
	}
	said := &r.streams.laps.said
	for r.watch.breaches == 0 && bytes.IndexByte(said.Bytes(), '\n') >= 0 {
		line, _ := said.ReadBytes('\n') // there is one
		var err error
		if rest, isLap := bytes.CutPrefix(line, []byte(r.command.Laps.Prefix)); isLap {
			err = r.endLap(rest)
		} else if r.command.Laps.Others != nil {
			_, err = r.command.Laps.Others.Write(line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) endLap(line []byte) error {
	if err := r.streams.drain(); err != nil {
		return err
	}
	used := r.measureLap()
	if r.watch.breaches != 0 {
		return nil
	}
	next, goOn := r.command.Laps.OnLap(line, used)
	r.watch.startLap(next)
	r.streams.written = 0
	r.streams.saidFullHeap = false
	r.streams.laps.received = r.streams.laps.said.Len()
	if !goOn {
		r.watch.breaches |= Stopped
		return nil
	}
	answer := r.streams.laps.answer
	if r.command.Laps.Answer != nil {
		answer.pending = append(answer.pending, r.command.Laps.Answer()...)
	} else {
		answer.pending = append(answer.pending, '\n')
	}
	return answer.feed()
}

// measureLap also records the limits that the lap has passed.
func (r *run) measureLap() Lap {
	w := &r.watch
	// A sample costs more than a quick test does, and such a test cannot have changed much.
	if time.Since(w.start) > watchInterval/5 {
		r.check()
	} else {
		r.checkCgroup()
	}
	elapsed := time.Since(w.start)
	used := Lap{Usage: Usage{CPU: w.lapCPU(), Wall: elapsed, Memory: w.lapMemory}, WroteFiles: r.work.touched()}
	used.Charged = Allowance{CPU: used.CPU, Wall: max(0, elapsed-r.waiting())}
	if used.Charged.CPU > w.allowed.CPU {
		w.breaches |= OverCPU
	}
	if r.streams.stdinWasRead() {
		w.breaches |= ReadStdin
	}
	if w.allowed.Wall <= 0 {
		w.breaches |= OverWall
	}
	if r.streams.written > r.streams.limit {
		w.breaches |= OverOutput
	}
	return used
}

func (w *watch) startLap(allowed Allowance) {
	now := time.Now()
	w.allowed = allowed
	w.start = now
	w.last = now
	w.cpuBeforeLap = w.cpu
	w.lapMemory = w.resident
	w.heap = heapSigns{}
	w.runnable = 0
	w.held = 0
	w.total.waited = 0
}

// lapCPU is the CPU time of the current lap. A command with no Laps has just one.
func (w *watch) lapCPU() time.Duration { return w.cpu - w.cpuBeforeLap }

// noteLapMemory takes a new peak of the whole command as the lap's own. Below that, only samples tell what a lap held.
func (w *watch) noteLapMemory(peakBefore, resident int64) {
	w.resident = resident
	w.lapMemory = max(w.lapMemory, min(resident, w.memory))
	if w.memory > peakBefore {
		w.lapMemory = w.memory
	}
}
