package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/starter"
	"github.com/judge/judge/internal/util/text"
)

type initCommand struct {
	*settings
	language, translation, dir string
}

func newInitCommand(s *settings) *cobra.Command {
	c := &initCommand{settings: s}
	command := &cobra.Command{
		Use:   "init PROBLEM --language L",
		Short: "Write a file to begin a solution from",
		Long: `Write a starter: a file that compiles, with the statement as a comment and the
functions to fill in, named after the problem. If the instructor gives starters,
those are written in its place. No file is ever replaced.
A Go starter can be handed in as it is, or as the result of "go build".`,
		Example: `  judge init itemized-list --language python
  judge init press-your-luck --language go --translation nl --dir week-3`,
		Args:              exactArguments(1),
		ValidArgsFunction: s.completeProblem,
		RunE:              func(_ *cobra.Command, args []string) error { return c.run(args[0]) },
	}
	command.Flags().StringVarP(&c.language, "language", "l", "",
		"the programming `language`; needed unless the problem allows only one, or has starters in only one")
	command.Flags().StringVar(&c.translation, "translation", "",
		"take the names and the statement from this human language, by its `code`")
	command.Flags().StringVar(&c.dir, "dir", ".", "write into this `folder`, which is made if need be")
	return command
}

func (c *initCommand) run(argument string) error {
	p, err := c.loadProblem(argument)
	if err != nil {
		return err
	}
	words, err := chooseVocabulary(p, c.translation)
	if err != nil {
		return err
	}
	languages, err := chooseNotations(p, c.language)
	if err != nil {
		return err
	}
	// Where the instructor gives starters in just one language, that is the one that is meant.
	lacksOwn := func(l *language.Language) bool { return !starter.HasOwn(p, l) }
	if withOwn := slices.DeleteFunc(slices.Clone(languages), lacksOwn); len(withOwn) == 1 {
		languages = withOwn
	}
	if len(languages) != 1 {
		return fmt.Errorf("choose a language with --language: %s", strings.Join(language.IDs(languages), ", "))
	}
	l := languages[0]
	files, err := starter.Files(p, words, l)
	if err != nil {
		return err
	}
	paths, err := c.write(files)
	if err != nil {
		return err
	}
	handIn := filepath.Clean(c.dir)
	if sources := starter.Sources(files, l); len(sources) == 1 {
		handIn = filepath.Join(c.dir, sources[0].Name)
	}
	next := c.nextCommand(argument, handIn, l)
	if c.json {
		return printJSON(map[string]any{"problem": p.ID, "language": l.ID,
			"path": handIn, "files": paths, "next": next})
	}
	pronoun := "it"
	if len(paths) > 1 {
		pronoun = "them"
	}
	fmt.Printf("Wrote %s. Fill %s in, and then:\n\n    %s\n",
		text.Line(strings.Join(paths, ", ")), pronoun, text.Line(next))
	return nil
}

// write creates all of the files, or else none.
func (c *initCommand) write(files []language.File) (paths []string, err error) {
	for _, file := range files {
		path := filepath.Join(c.dir, file.Name)
		if err := createNew(path, file.Data); err != nil {
			for _, written := range paths {
				err = errors.Join(err, os.Remove(written))
			}
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func (c *initCommand) nextCommand(argument, path string, l *language.Language) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	var build string
	if l.IsBuilt() {
		built := strings.TrimSuffix(path, filepath.Ext(path))
		build = fmt.Sprintf("go build -o %s %s && ", shellWord(built), shellWord(path))
		path = built
	}
	next := fmt.Sprintf("%sjudge run %s %s", build, shellWord(argument), shellWord(path))
	if c.course != "" {
		next += " --course " + shellWord(c.course)
	}
	if l.Origin != "" { // its suffix may be another language's
		next += " --language " + shellWord(l.ID)
	}
	return next
}

// shellWord quotes a word for a command that the user will paste.
func shellWord(word string) string {
	if !strings.ContainsAny(word, " \t\n!\"#$&'()*;<>?[\\]^`{|}~") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// createNew writes a file where there is nothing, not even a link.
func createNew(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and is left as it is; "+
			"for a new starter, name another folder with --dir", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
