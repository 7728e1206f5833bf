package web

import (
	"archive/zip"
	"bytes"
	"path"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/starter"
	"github.com/judge/judge/internal/problem"
)

// starterDownload returns a problem's starter as one file, which is a zip if there are several.
func starterDownload(p *problem.Problem, words problem.Translation, l *language.Language) (language.File, error) {
	files, _ := starter.Files(p, words, l) // a language with no starter gets no link
	if len(files) == 0 {
		return language.File{}, nil
	}
	if len(files) == 1 {
		return files[0], nil
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range files {
		entry, err := archive.Create(file.Name)
		if err != nil {
			return language.File{}, err
		}
		if _, err := entry.Write(file.Data); err != nil {
			return language.File{}, err
		}
	}
	err := archive.Close()
	return language.File{Name: p.ID + ".zip", Data: packed.Bytes()}, err
}

// skeleton returns what the box for source starts with. That is nothing, unless the starter is one file of plain source.
func skeleton(p *problem.Problem, words problem.Translation, l *language.Language) string {
	words.Statement = "Write your solution here."
	files, err := starter.Files(p, words, l)
	if err != nil {
		return ""
	}
	sources := starter.Sources(files, l)
	if len(sources) != 1 || strings.EqualFold(path.Ext(sources[0].Name), ".ipynb") {
		return ""
	}
	return string(l.Source(sources[0].Data))
}
