package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	watchInterval = 10 * time.Millisecond
	// clockTick is USER_HZ, the unit of times in /proc on amd64 and arm64.
	clockTick = 10 * time.Millisecond
	// forkedNotExecuted is the kernel's PF_FORKNOEXEC.
	forkedNotExecuted = 0x40
	// largestServer is well above what this executable holds as a server.
	largestServer = 64 << 20
)

// Fields of /proc/PID/stat, numbered as in proc_pid_stat(5).
const (
	statState, statParent, statFlags                     = 3, 4, 9
	statUser, statSystem, statChildUser, statChildSystem = 14, 15, 16, 17
)

// procStat is the fields of a stat file. It is empty if the process is gone.
type procStat [][]byte

func readStat(dir string) procStat {
	data := readProc(dir + "/stat")
	return bytes.Fields(data[bytes.LastIndexByte(data, ')')+1:])
}

func (s procStat) field(n int) string {
	if n-statState >= len(s) {
		return ""
	}
	return string(s[n-statState])
}

func (s procStat) sum(fields ...int) (total int64) {
	for _, n := range fields {
		value, _ := strconv.ParseInt(s.field(n), 10, 64)
		total += value
	}
	return total
}

// readProc returns nothing for a process that has ended.
func readProc(path string) []byte {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer closeFDs(fd)
	var data []byte
	var buffer [4096]byte
	for {
		n, _ := unix.Read(fd, buffer[:])
		if n <= 0 {
			return data
		}
		data = append(data, buffer[:n]...)
	}
}

// numberAfter returns the number that follows a key at the start of a line, or 0.
func numberAfter(data []byte, key string) int64 {
	for line := range bytes.Lines(data) {
		if rest, found := bytes.CutPrefix(line, []byte(key)); found {
			n, _ := strconv.ParseInt(string(bytes.TrimSuffix(bytes.TrimSpace(rest), []byte(" kB"))), 10, 64)
			return n
		}
	}
	return 0
}

func procDir(pid int) string { return "/proc/" + strconv.Itoa(pid) }

// subdirs lists the paths in a folder of /proc.
func subdirs(dir string) []string {
	file, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer file.Close()
	names, _ := file.Readdirnames(0)
	for i, name := range names {
		names[i] = dir + "/" + name
	}
	return names
}

var listsChildren = sync.OnceValue(func() bool { return unix.Access("/proc/thread-self/children", unix.F_OK) == nil })

// children returns the children of a process with the given threads.
func children(pid int, threads []string) (pids []int) {
	if !listsChildren() {
		for _, dir := range subdirs("/proc") {
			child, err := strconv.Atoi(dir[len("/proc/"):])
			if err == nil && readStat(dir).sum(statParent) == int64(pid) {
				pids = append(pids, child)
			}
		}
		return pids
	}
	for _, thread := range threads {
		for field := range bytes.FieldsSeq(readProc(thread + "/children")) {
			child, _ := strconv.Atoi(string(field))
			pids = append(pids, child)
		}
	}
	return pids
}

func childrenOf(pid int) []int { return children(pid, subdirs(procDir(pid)+"/task")) }

// observe looks at everything beneath a server. Parents are read before their
// children, so time that moves up the tree is not counted twice. Earlier is the
// CPU time of the server's earlier commands.
func observe(server int, earlier time.Duration, forksItself bool) (seen snapshot) {
	ticks := readStat(procDir(server)).sum(statChildUser, statChildSystem)
	seen.pids = childrenOf(server)
	executed := forksItself
	var residents []int64
	var allThreads []string
	for i := 0; i < len(seen.pids) && seen.tasks <= MaxTasks; i++ {
		dir := procDir(seen.pids[i])
		stat := readStat(dir)
		threads := subdirs(dir + "/task")
		ticks += stat.sum(statUser, statSystem, statChildUser, statChildSystem)
		executed = executed || stat.sum(statFlags)&forkedNotExecuted == 0
		seen.tasks += len(threads)
		var resident int64
		for _, thread := range threads {
			seen.runnable = seen.runnable || readStat(thread).field(statState) == "R"
			// A first thread that has exited reports no memory, while the others go on.
			if resident == 0 {
				status := readProc(thread + "/status")
				resident = (numberAfter(status, "VmRSS:") + numberAfter(status, "VmSwap:")) << 10
				seen.largest = max(seen.largest, resident, numberAfter(status, "VmHWM:")<<10)
			}
		}
		seen.resident = max(seen.resident, resident)
		residents = append(residents, resident)
		allThreads = append(allThreads, threads...)
		seen.pids = append(seen.pids, children(seen.pids[i], threads)...)
	}
	seen.cpu = time.Duration(ticks)*clockTick - earlier
	if len(seen.pids) == 1 && !executed && seen.largest < largestServer {
		seen.largest = 0 // it is still a copy of the server
	}
	if len(residents) > 1 && seen.tasks <= MaxTasks {
		for i, resident := range residents {
			seen.together += shareOf(seen.pids[i], resident)
		}
		seen.threads = threadTimes(allThreads)
	}
	return seen
}

func threadTimes(threads []string) map[string]threadTime {
	times := map[string]threadTime{}
	for _, thread := range threads {
		var t threadTime
		if _, err := fmt.Sscan(string(readProc(thread+"/schedstat")), &t.ran, &t.waited); err == nil {
			times[thread] = t
		}
	}
	return times
}

// shareOf counts a page that processes share once, where the kernel lets it be seen.
func shareOf(pid int, resident int64) int64 {
	rollup := readProc(procDir(pid) + "/smaps_rollup")
	if share := numberAfter(rollup, "Pss:") + numberAfter(rollup, "SwapPss:"); share > 0 {
		return share << 10
	}
	return resident
}

// unlinkedBytes is the disk space of files that the processes hold open, and that no folder lists.
func unlinkedBytes(pids []int) (total int64) {
	counted := map[uint64]bool{}
	for _, pid := range pids {
		for _, path := range subdirs(procDir(pid) + "/fd") {
			info, err := os.Stat(path)
			if err != nil || !info.Mode().IsRegular() {
				continue
			}
			if stat := info.Sys().(*syscall.Stat_t); stat.Nlink == 0 && !counted[stat.Ino] {
				counted[stat.Ino] = true
				total += diskUse(info)
			}
		}
	}
	return total
}

// bytesWritten is all that the processes have written, to pipes and files alike.
func bytesWritten(pids []int) (total int64) {
	for _, pid := range pids {
		total += numberAfter(readProc(procDir(pid)+"/io"), "wchar:")
	}
	return total
}
