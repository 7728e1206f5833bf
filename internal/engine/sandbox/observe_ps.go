package sandbox

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// observeWithPS is for systems with no /proc. It builds everywhere, so that it is tested everywhere.
func observeWithPS(server int) (seen snapshot) {
	// If ps fails, the next sample makes up for it.
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pid=,ppid=,rss=,time=,state=").Output()
	byParent := map[int][][]string{}
	for line := range strings.Lines(string(table)) {
		if row := strings.Fields(line); len(row) == 5 {
			parent, _ := strconv.Atoi(row[1])
			byParent[parent] = append(byParent[parent], row)
		}
	}
	for rows := slices.Clone(byParent[server]); len(rows) > 0 && seen.tasks <= MaxTasks; rows = rows[1:] {
		row := rows[0]
		pid, _ := strconv.Atoi(row[0])
		resident, _ := strconv.ParseInt(row[2], 10, 64)
		seen.tasks++
		seen.largest = max(seen.largest, resident<<10)
		seen.together = seen.together + resident<<10
		seen.cpu += parseClock(row[3])
		seen.runnable = seen.runnable || strings.HasPrefix(row[4], "R")
		seen.pids = append(seen.pids, pid)
		rows = append(rows, byParent[pid]...)
	}
	return seen
}

// parseClock reads [[hours:]minutes:]seconds.
func parseClock(clock string) time.Duration {
	var seconds float64
	for part := range strings.SplitSeq(clock, ":") {
		n, _ := strconv.ParseFloat(part, 64)
		seconds = seconds*60 + n
	}
	return time.Duration(seconds * float64(time.Second))
}
