package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// With namespaces, a command may use Unix sockets, as Python's multiprocessing
// does. An abstract name belongs to the box's own network namespace, and a path
// must lie within its root. That leaves a socket of the machine that lies among
// the files of a toolchain, since a read-only mount does not stop a connection.

// hostSockets lists the paths that the machine's sockets are bound to now, so that a box can hide them.
func hostSockets() []string {
	var paths []string
	for line := range strings.Lines(string(readProc("/proc/net/unix"))) {
		// The path comes last, after columns of numbers. An abstract name starts with @.
		start := strings.IndexAny(line, "/@")
		if start > 0 && line[start-1:start+1] == " /" {
			paths = append(paths, strings.TrimSuffix(line[start:], "\n"))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// closeOutsideSockets keeps the calling thread from every socket that was made
// outside the box, those that hostSockets missed included, if the kernel can.
func closeOutsideSockets() error {
	if landlockVersion() < landlockSockets {
		return nil
	}
	// Any ruleset forbids moving a file to another folder, unless it grants that.
	config := landlock.Config{HandledAccessFS: ll.AccessFSResolveUnix | ll.AccessFSRefer}
	if err := restrictThread(config, landlock.PathAccess(ll.AccessFSRefer, "/")); err != nil {
		return fmt.Errorf("cannot close the machine's sockets to the sandbox: %w", err)
	}
	return nil
}
