package web

import (
	"archive/zip"
	"bytes"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/starter"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/notebook"
)

// starterDownload returns a problem's starter as one file, which is a zip if there are several.
func starterDownload(p *problem.Problem, words problem.Translation, l *language.Language) (language.File, error) {
	if p.AsksForDocument() {
		return language.File{}, nil
	}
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

// skeleton returns the files that the editor starts with. There is always one, which may be empty.
func skeleton(p *problem.Problem, words problem.Translation, l *language.Language) []model.DraftFile {
	if p.AsksForDocument() {
		return []model.DraftFile{{Name: documentName}}
	}
	words.Statement = "Write your solution here."
	files, err := starter.Files(p, words, l)
	var sources []model.DraftFile
	if err == nil {
		for _, file := range starter.Sources(files, l) {
			if !notebook.HasSuffix(file.Name) {
				sources = append(sources, model.DraftFile{Name: file.Name, Text: string(l.Source(file.Data))})
			}
		}
	}
	if len(sources) == 0 || len(sources) > editorFiles {
		return []model.DraftFile{{Name: usualName(l)}}
	}
	return sources
}
