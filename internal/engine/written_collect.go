package engine

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// The submission chose all that is in the work folder. So this file follows no link, opens nothing but folders and
// regular files, and treats whatever the submission can bring about as its fault: a JE would be a free attempt.

// How many entries of the work folder are searched for a file with the wrong name, and how many are named.
const searchedEntries, shownEntries = 1000, 5

// writtenLimit is the size beyond which a file is not read. A right one always fits.
func writtenLimit(limits problem.Limits, expected problem.File) int64 {
	const margin = 1 << 20
	return max(limits.Output, 2*expected.Data.Size+margin)
}

// collectFiles copies the files that a case expects out of a box, once its run has ended.
func (p *program) collectFiles(box *sandbox.Box, c *problem.Case, r *run) error {
	for _, expected := range c.Writes {
		file := &writtenFile{expected: expected, contents: spool{dir: p.engine.store.Scratch()}}
		r.written = append(r.written, file)
		err := p.collectFile(box, c, file)
		if errors.Is(err, fs.ErrPermission) {
			file.fault = fmt.Sprintf("The file %s cannot be read: the program took away the permission.", expected.Name)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (p *program) collectFile(box *sandbox.Box, c *problem.Case, file *writtenFile) error {
	name := file.expected.Name
	work, err := box.Work()
	if err != nil {
		return err
	}
	defer work.Close()
	file.fault, err = checkKinds(work, name)
	if errors.Is(err, fs.ErrNotExist) {
		file.fault = "The program did not write the file " + name + ". " + nearMiss(work, c, name)
		return nil
	}
	if file.fault != "" || err != nil {
		return err
	}
	opened, err := work.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	limit := writtenLimit(p.limits, file.expected)
	if info.Size() > limit {
		file.fault = fmt.Sprintf("The file %s is far too large: it takes more than %s. Look for a write in a loop.",
			name, roughSize(limit))
		return nil
	}
	_, err = io.Copy(&file.contents, io.LimitReader(opened, info.Size()))
	return err
}

// checkKinds says what is wrong, unless a path leads through folders to a regular file.
func checkKinds(work *os.Root, name string) (fault string, err error) {
	reached := ""
	for part := range strings.SplitSeq(name, "/") {
		reached = path.Join(reached, part)
		info, err := work.Lstat(reached)
		if err != nil {
			return "", err
		}
		want := fs.ModeDir
		if reached == name {
			want = 0
		}
		if got := info.Mode().Type(); got != want {
			return fmt.Sprintf("The program must write the file %s, but %s is %s and not %s.",
				name, reached, describeKind(got), describeKind(want)), nil
		}
	}
	return "", nil
}

func describeKind(kind fs.FileMode) string {
	switch kind {
	case 0:
		return "an ordinary file"
	case fs.ModeDir:
		return "a folder"
	case fs.ModeSymlink:
		return "a link"
	case fs.ModeNamedPipe:
		return "a named pipe"
	}
	return "a special file"
}

// nearMiss tells what a program wrote in place of a file.
func nearMiss(work *os.Root, c *problem.Case, name string) string {
	others := unexpectedFiles(work, c)
	show := func(other string) string { return text.Clip(text.Line(other), 100) }
	sameBase := func(other string) bool { return path.Base(other) == path.Base(name) }
	if i := slices.IndexFunc(others, sameBase); i >= 0 {
		return "It wrote " + show(others[i]) + ", which is in another folder."
	}
	if nearest, likely := text.Nearest(name, others); likely {
		return fmt.Sprintf("It wrote %q; the name must match exactly.", show(nearest))
	}
	if len(others) == 0 {
		return "Open it for writing by just that name, so that it is made in the current folder."
	}
	var shown []string
	for _, other := range others[:min(len(others), shownEntries)] {
		shown = append(shown, show(other))
	}
	if len(others) > shownEntries {
		shown = append(shown, "…")
	}
	return "It wrote: " + strings.Join(shown, ", ") + "."
}

// unexpectedFiles lists the regular files of the work folder that a case neither gives nor expects.
func unexpectedFiles(work *os.Root, c *problem.Case) (names []string) {
	known := slices.Concat(c.Files, c.Writes)
	seen := 0
	// The list only serves advice, so what cannot be read is left out.
	_ = fs.WalkDir(work.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		isKnown := slices.ContainsFunc(known, func(file problem.File) bool { return file.Name == name })
		switch {
		case seen > searchedEntries:
			return fs.SkipAll
		case err != nil, name != "." && entry.IsDir() && text.IsClutter(entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && !isKnown:
			names = append(names, name)
		}
		return nil
	})
	return names
}
