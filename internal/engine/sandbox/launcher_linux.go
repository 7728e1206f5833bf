package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// To start a process in a new user namespace, Go forks the whole caller. The caller's threads wait for that, and then
// fault on every page that they write. A launcher is a small process that does the fork instead.
//
// It gets the server's attributes as its argument, and the server's descriptors at their places. It writes the server's
// id, or else why that could not start, and closes its output. It reaps the server once its own input has ended, so
// until then no other process can get that id.
const (
	launcherName = "judge-launcher"
	cgroupFD     = lifelineFD + 1
)

func init() {
	if len(os.Args) != 2 || os.Args[0] != launcherName {
		return
	}
	server, err := startForJudge(os.Args[1])
	if err != nil {
		fmt.Print(err)
		syscall.Exit(1)
	}
	fmt.Print(server.Pid)
	os.Stdout.Close()
	_, _ = io.Copy(io.Discard, os.Stdin)
	_, _ = server.Wait()
	syscall.Exit(0)
}

// startForJudge runs in the launcher. It keeps none of the server's descriptors, or the judge would not see them close.
func startForJudge(attributes string) (*os.Process, error) {
	socket := os.NewFile(controlFD, "control")
	defer socket.Close()
	lifeline := os.NewFile(lifelineFD, "lifeline")
	defer lifeline.Close()
	server := serverCommand(socket, lifeline)
	server.Path = ownExecutable
	if err := json.Unmarshal([]byte(attributes), &server.SysProcAttr); err != nil {
		return nil, err
	}
	if server.SysProcAttr.UseCgroupFD {
		unix.CloseOnExec(cgroupFD)
	}
	if err := server.Start(); err != nil {
		return nil, explainStart(Namespaces, err)
	}
	return server.Process, nil
}

// launch starts a server that has namespaces through a launcher.
func launch(server *exec.Cmd) (*serverProcess, error) {
	launcher := &exec.Cmd{
		Path: ownExecutable, Env: server.Env, ExtraFiles: slices.Clone(server.ExtraFiles),
		SysProcAttr: &syscall.SysProcAttr{Setsid: true}, // Ctrl-C is for the judge alone
	}
	attributes := *server.SysProcAttr
	if attributes.UseCgroupFD {
		fd, err := unix.FcntlInt(uintptr(attributes.CgroupFD), unix.F_DUPFD_CLOEXEC, 0)
		if err != nil {
			return nil, err
		}
		group := os.NewFile(uintptr(fd), "cgroup")
		defer group.Close()
		launcher.ExtraFiles = append(launcher.ExtraFiles, group)
		attributes.CgroupFD = cgroupFD
	}
	encoded, err := json.Marshal(attributes)
	if err != nil {
		return nil, err
	}
	launcher.Args = []string{launcherName, string(encoded)}
	return runLauncher(launcher)
}

func runLauncher(launcher *exec.Cmd) (*serverProcess, error) {
	input, err := launcher.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := launcher.StdoutPipe()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	if err := launcher.Start(); err != nil {
		return nil, err
	}
	reap := func() error { return errors.Join(input.Close(), launcher.Wait()) }
	said, _ := io.ReadAll(output) // what is cut short is no id, or the launcher's end tells why
	pid, err := strconv.Atoi(string(said))
	if err != nil {
		ended := reap()
		if len(said) == 0 {
			return nil, fmt.Errorf("its launcher ended: %w", ended)
		}
		return nil, errors.New(string(said))
	}
	return launchedServer(pid, reap), nil
}

func launchedServer(pid int, reapLauncher func() error) *serverProcess {
	process, _ := os.FindProcess(pid) // it cannot fail on Linux
	// The handle holds a descriptor until it is released, which must not happen in the middle of a kill.
	var mutex sync.Mutex
	kill := func() error {
		mutex.Lock()
		defer mutex.Unlock()
		return process.Kill()
	}
	reap := func() error {
		err := reapLauncher()
		mutex.Lock()
		defer mutex.Unlock()
		return errors.Join(err, process.Release())
	}
	return &serverProcess{pid, kill, reap}
}
