package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/reference"
)

// editedJavaScript judges a solution to a bundled problem of 57 cases, against one start of it.
func (b *bench) editedJavaScript() error {
	const work = "newly edited JavaScript, itemized-list"
	if _, err := exec.LookPath("node"); err != nil {
		b.skip(work, "node is not installed")
		return nil
	}
	solution, err := reference.Files.ReadFile("itemized-list/ordered_map.js")
	if err != nil {
		return err
	}
	file := b.path("mine.js")
	afterEdit := func(makeCommand func() *exec.Cmd) func() error {
		return func() error {
			source := fmt.Sprintf("%sconst edited = %dn;\n", solution, time.Now().UnixNano())
			if err := b.write(map[string]string{"mine.js": source}); err != nil {
				return err
			}
			command := makeCommand()
			command.Dir = "/" // outside every course, the judge takes the bundled one
			return execute(command)
		}
	}
	plain := afterEdit(func() *exec.Cmd {
		command := exec.Command("node", file)
		// Some variables slow Node's start, such as NODE_EXTRA_CA_CERTS, and the sandbox has none of them.
		isForNode := func(entry string) bool { return strings.HasPrefix(entry, "NODE_") }
		command.Env = slices.DeleteFunc(os.Environ(), isForNode)
		return command
	})
	judge := afterEdit(func() *exec.Cmd {
		return exec.Command(b.judge, "run", "--isolation", b.isolation, "--jobs", "1", "itemized-list", file)
	})
	return b.compare(work, judge, rival{"`node`", plain, 5})
}
