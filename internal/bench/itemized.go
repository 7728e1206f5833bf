package main

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/reference"
)

// editedSolution is a bundled solution to itemized-list, with what builds it and starts it once outside the judge.
type editedSolution struct {
	language, reference, tool string
	// head goes before the source.
	head string
	// edit is a format for a line that makes the source new, and takes a number.
	edit string
	// main is a second file that makes a program of it, or "".
	main     string
	against  string
	commands [][]string
	target   float64
}

var editedSolutions = []editedSolution{
	{
		language: "Java", reference: "TrieWalk.java", tool: "javac", edit: "class Edited { long at = %dL; }\n",
		main:    "class Main { public static void main(String[] args) { new ItemizedList().generateList(args); } }\n",
		against: "`javac`, then `java`", target: 2,
		commands: [][]string{{"javac", "ItemizedList.java", "main.java"}, {"java", "Main", "item"}},
	},
	{
		language: "JavaScript", reference: "ordered_map.js", tool: "node", edit: "const edited = %dn;\n",
		against: "`node`", target: 5, commands: [][]string{{"node", "ItemizedList.js"}},
	},
	{
		language: "Python", reference: "counter.py", tool: "python3", edit: "edited = %d\n",
		against: "`python3 -S`", target: 20, commands: [][]string{{"python3", "-S", "ItemizedList.py"}},
	},
	{
		language: "Go", reference: "sorted_runs.go", tool: "go", edit: "var edited = %d\n\nfunc init() { edited++ }\n",
		main:    "package main\n\nfunc main() { generateList([]string{\"item\"}) }\n",
		against: "`go build`, then the binary", target: 1,
		commands: [][]string{{"go", "build", "-o", "program", "ItemizedList.go", "main.go"}, {"./program"}},
	},
	// Only bits/stdc++.h is precompiled. Reading it is most of what g++ alone would do.
	editedCPP("C++ with `bits/stdc++.h`", "#include <bits/stdc++.h>\n", 0.6),
	editedCPP("C++ with two headers", "", 0),
}

func editedCPP(name, head string, target float64) editedSolution {
	return editedSolution{
		language: name, reference: "trie.cpp", tool: "g++", head: head, edit: "long long edited = %d;\n",
		main:    "#include \"ItemizedList.cpp\"\nint main() { ItemizedList().generateList({\"item\"}); }\n",
		against: "`g++ -O2`, then the binary", target: target,
		commands: [][]string{{"g++", "-O2", "-o", "program", "main.cpp"}, {"./program"}},
	}
}

// itemized judges a newly edited solution to a problem of 57 cases in each language.
func (b *bench) itemized() error {
	for _, solution := range editedSolutions {
		work := "newly edited " + solution.language + ", itemized-list"
		if _, err := exec.LookPath(solution.tool); err != nil {
			b.skip(work, solution.tool+" is not installed")
		} else if err := b.compareEdited(work, solution); err != nil {
			return fmt.Errorf("%s: %w", solution.language, err)
		}
	}
	return nil
}

func (b *bench) compareEdited(work string, s editedSolution) error {
	source, err := reference.Files.ReadFile("itemized-list/" + s.reference)
	if err != nil {
		return err
	}
	suffix := path.Ext(s.reference)
	folder := "itemized" + suffix
	file := folder + "/ItemizedList" + suffix
	edit := func() error {
		edited := s.head + strings.Replace(string(source), "package solution", "package main", 1) +
			fmt.Sprintf(s.edit, time.Now().UnixNano())
		return b.write(map[string]string{file: edited, folder + "/main" + suffix: s.main})
	}
	plain := func() error {
		err := edit()
		for _, args := range s.commands {
			command := exec.Command(args[0], args[1:]...)
			command.Dir = b.path(folder)
			// Some variables slow Node's start, such as NODE_EXTRA_CA_CERTS, and the sandbox has none of them.
			isForNode := func(entry string) bool { return strings.HasPrefix(entry, "NODE_") }
			command.Env = slices.DeleteFunc(os.Environ(), isForNode)
			if err == nil {
				err = execute(command)
			}
		}
		return err
	}
	judge := func() error {
		if err := edit(); err != nil {
			return err
		}
		command := exec.Command(b.judge, "run", "--isolation", b.isolation, "--jobs", "1", "itemized-list",
			b.path(file))
		command.Dir = "/" // outside every course, the judge takes the bundled one
		return execute(command)
	}
	return b.compare(work, judge, rival{s.against, plain, s.target})
}
