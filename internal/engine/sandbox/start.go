package sandbox

import (
	"os"
	"os/exec"
)

// Starting says how a host starts its servers.
type Starting int

const (
	// Directly takes the least time.
	Directly Starting = iota
	// ThroughLauncher costs a small process for each box. It is for a judge that also answers requests, since starting
	// a server directly stops all of its threads for milliseconds.
	ThroughLauncher
)

// serverProcess is a server that has been started.
type serverProcess struct {
	pid int
	// reap waits for its end. Kill may be called meanwhile, or afterwards.
	kill, reap func() error
}

func serverCommand(socket, lifeline *os.File) *exec.Cmd {
	return &exec.Cmd{
		Args:   []string{serverName},
		Env:    []string{"GOMAXPROCS=2", "GODEBUG=asyncpreemptoff=1"},
		Stdout: socket, Stderr: socket,
		ExtraFiles: []*os.File{socket, lifeline},
	}
}

func (b *Box) startServer(s *setup) error {
	sockets, err := socketPair()
	if err != nil {
		return err
	}
	b.control.fd = sockets[0]
	socket := os.NewFile(uintptr(sockets[1]), "control")
	defer socket.Close()
	ends, err := pipe()
	if err != nil {
		return err
	}
	b.lifeline = ends[1]
	lifeline := os.NewFile(uintptr(ends[0]), "lifeline")
	defer lifeline.Close()

	server := serverCommand(socket, lifeline)
	if err := prepareServer(server, s, b.cgroup); err != nil {
		return err
	}
	if b.host.starting == ThroughLauncher && s.Level.hasNamespaces() {
		b.server, err = launch(server)
		return err
	}
	if err := server.Start(); err != nil {
		return explainStart(s.Level, err)
	}
	b.server = &serverProcess{server.Process.Pid, server.Process.Kill, server.Wait}
	return nil
}
