package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// delegatedVariable names a cgroup v2 folder that the judge may use instead of its own.
const delegatedVariable = "JUDGE_CGROUP"

// ownLeaf is where the judge moves itself, since a v2 cgroup that has
// controllers for its children can hold no process.
const ownLeaf = "judge-self"

// cgroupParent is the cgroup beneath which boxes get theirs. Under v2 the three folders are one.
type cgroupParent struct {
	unified           bool
	memory, cpu, pids string
}

func (p cgroupParent) dirs() []string {
	return slices.Compact(slices.Sorted(slices.Values([]string{p.memory, p.cpu, p.pids})))
}

var findCgroupParent = sync.OnceValues(func() (*cgroupParent, error) {
	own := ownCgroups(string(readProc("/proc/self/cgroup")), string(readProc("/proc/self/mountinfo")))
	parent := &cgroupParent{memory: own["memory"], cpu: own["cpuacct"], pids: own["pids"]}
	if delegated := os.Getenv(delegatedVariable); delegated != "" || parent.memory == "" {
		dir, err := prepareUnified(delegated, own[""])
		if err != nil {
			return nil, err
		}
		parent = &cgroupParent{true, dir, dir, dir}
	} else if parent.cpu == "" || parent.pids == "" {
		return nil, errors.New("cgroup v1 lacks the cpuacct or the pids controller")
	}
	parent.removeAbandoned()
	return parent, nil
})

// ownCgroups returns the folder of this process's cgroup for each v1 controller, and under "" for v2.
func ownCgroups(membership, mounts string) map[string]string {
	paths := map[string]string{}
	for line := range strings.Lines(membership) {
		if fields := strings.SplitN(strings.TrimSuffix(line, "\n"), ":", 3); len(fields) == 3 {
			for controller := range strings.SplitSeq(fields[1], ",") {
				paths[controller] = fields[2]
			}
		}
	}
	dirs := map[string]string{}
	for line := range strings.Lines(mounts) {
		mount, filesystem, _ := strings.Cut(line, " - ")
		where := strings.Fields(mount)
		what := strings.Fields(filesystem)
		if len(where) < 5 || len(what) < 3 || !strings.HasPrefix(what[0], "cgroup") {
			continue
		}
		root := where[3]
		mountpoint := where[4]
		controllers := strings.Split(what[2], ",")
		if what[0] == "cgroup2" {
			controllers = []string{""}
		}
		for _, controller := range controllers {
			// A path with .. lies outside this process's cgroup namespace.
			if path, ok := paths[controller]; ok && within(path, root) && !strings.HasPrefix(path, "/..") {
				dirs[controller] = filepath.Join(mountpoint, strings.TrimPrefix(path, root))
			}
		}
	}
	return dirs
}

// prepareUnified returns a v2 cgroup whose children get the memory and pids controllers.
func prepareUnified(delegated, own string) (string, error) {
	dir := delegated
	if dir == "" {
		dir = own
		if filepath.Base(own) == ownLeaf {
			dir = filepath.Dir(own) // started by a judge that has moved already
		}
	}
	if dir == "" {
		return "", errors.New("no cgroup file system is mounted")
	}
	if err := checkDelegation(dir, own); err != nil {
		return "", err
	}
	lists := func(file string) bool {
		controllers := strings.Fields(string(readProc(filepath.Join(dir, file))))
		return slices.Contains(controllers, "memory") && slices.Contains(controllers, "pids")
	}
	switch {
	case lists("cgroup.subtree_control"):
		return dir, nil
	case !lists("cgroup.controllers"):
		return "", fmt.Errorf("the cgroup %s lacks the memory or the pids controller", dir)
	}
	// Only the root of all cgroups has no type, and it may hold processes.
	members := strings.Fields(string(readProc(filepath.Join(dir, "cgroup.procs"))))
	if len(members) > 0 && readProc(filepath.Join(dir, "cgroup.type")) != nil {
		if !slices.Equal(members, []string{strconv.Itoa(os.Getpid())}) {
			return "", fmt.Errorf("the cgroup %s holds other processes, which the judge will not move", dir)
		}
		leaf := filepath.Join(dir, ownLeaf)
		if err := os.MkdirAll(leaf, 0o755); err != nil {
			return "", err
		}
		if err := writeControl(filepath.Join(leaf, "cgroup.procs"), "0"); err != nil {
			return "", err
		}
	}
	return dir, writeControl(filepath.Join(dir, "cgroup.subtree_control"), "+memory +pids")
}

// checkDelegation says why a judge in the cgroup own cannot start processes
// beneath dir. The kernel's refusal would look like one of user namespaces.
func checkDelegation(dir, own string) error {
	var stat unix.Statfs_t
	if err := unix.Statfs(dir, &stat); err != nil {
		return fmt.Errorf("cannot use the cgroup %s: %w", dir, err)
	}
	if stat.Type != unix.CGROUP2_SUPER_MAGIC {
		return fmt.Errorf("%s is not a cgroup v2 folder", dir)
	}
	if unix.Access(dir, unix.W_OK) != nil {
		return fmt.Errorf("the cgroup %s is not delegated to this user", dir)
	}
	// Crossing between cgroups takes the right to write in their nearest common ancestor.
	common, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	for common != "/" && !within(own, common) {
		common = filepath.Dir(common)
	}
	// Any other error means that dir is reached through another mount, and only trying tells.
	if errors.Is(unix.Access(filepath.Join(common, "cgroup.procs"), unix.W_OK), unix.EACCES) {
		return fmt.Errorf("the judge runs in %s, outside the delegated tree that holds %s; "+
			"start it inside that tree", own, dir)
	}
	return nil
}

const cgroupNameFormat = "judge-%d-%x"

// removeAbandoned clears the empty cgroups of judges that were killed. It runs
// before this judge makes any, so one with its id is from an earlier holder of
// that id, as when a container is restarted.
func (p *cgroupParent) removeAbandoned() {
	for _, dir := range p.dirs() {
		for _, path := range subdirs(dir) {
			var pid int
			var unique uint64
			if !strings.HasPrefix(filepath.Base(path), "judge-") {
				continue
			}
			_, err := fmt.Sscanf(filepath.Base(path), cgroupNameFormat, &pid, &unique)
			if err == nil && pid > 0 && (pid == os.Getpid() || errors.Is(unix.Kill(pid, 0), unix.ESRCH)) {
				_ = unix.Rmdir(path) // one that is still in use stays
			}
		}
	}
}

// writeControl writes to a file of the kernel's, which it never creates.
func writeControl(path, value string) error {
	fd, err := unix.Open(path, unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err == nil {
		// Setting a memory limit gives up on any pending signal, and Go's runtime sends them.
		for err = unix.EINTR; errors.Is(err, unix.EINTR); {
			_, err = unix.Write(fd, []byte(value))
		}
		closeFDs(fd)
	}
	if err != nil {
		return &os.PathError{Op: "write", Path: path, Err: err}
	}
	return nil
}
