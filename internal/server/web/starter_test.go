package web

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"testing"
)

func TestProblemPageHasFilesStatusAndStarters(t *testing.T) {
	s := newSite(t)
	s.write("support/begin.py", "# <b>BEGIN</b>\n")
	s.write("support/words.txt", "WORDS\n")
	s.write("problems/practised.yaml", `
starters: [support]
samples: [{writes: {out.txt: <i>SHOWN</i>}, exit: nonzero}]
hidden: [{writes: {HIDDEN.txt: HIDDEN}}]`)
	must(0, s.Catalog.Reload())
	student := s.as("owner")
	s.want(student.get("/problems/practised?language=python"), http.StatusOK,
		"out.txt", "&lt;i&gt;SHOWN", "nonzero", "&lt;b&gt;BEGIN", "!HIDDEN")

	download := student.get("/problems/practised/starter?language=python")
	s.want(download, http.StatusOK)
	archive := must(zip.NewReader(bytes.NewReader(download.Body.Bytes()), int64(download.Body.Len())))
	for name, want := range map[string]string{"begin.py": "# <b>BEGIN</b>\n", "words.txt": "WORDS\n"} {
		if got := string(must(fs.ReadFile(archive, name))); got != want {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
}
