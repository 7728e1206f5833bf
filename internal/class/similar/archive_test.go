package similar

import (
	"archive/zip"
	"slices"
	"strings"
	"testing"
)

// zipOf takes a name and then a text for each file. It does not compress, so that a test can damage one.
func zipOf(t *testing.T, files ...string) string {
	t.Helper()
	var data strings.Builder
	w := zip.NewWriter(&data)
	for file := range slices.Chunk(files, 2) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: file[0]})
		if err == nil {
			_, err = entry.Write([]byte(file[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestReadArchive(t *testing.T) {
	t.Chdir(t.TempDir())
	upload := zipOf(t, "b.py", "print(2)")
	damaged := strings.Replace(upload, "print(2)", "print(3)", 1)
	for name, data := range map[string]string{
		"old/a.py": "print(1)", "old/notes.pdf": "%PDF", "old/.git/hook.py": "pass", "old/deep/b.zip": upload,
		"old/now/c.py": "print(3)", "cut.zip": upload[:20], "damaged.zip": damaged, "empty/notes.pdf": "%PDF",
		"year.zip": zipOf(t, "a.py", "print(1)", "b.zip", upload, "cut.zip", upload[:20], "damaged.zip", damaged),
	} {
		writeFile(t, name, data)
	}
	for path, want := range map[string]string{
		"old":         "old/a.py old/deep/b.zip/b.py",
		"year.zip":    "year.zip/a.py year.zip/b.zip/b.py",
		"old/now":     "old/now: it is the hand-ins themselves",
		"cut.zip":     "cut.zip: cut.zip: zip: not a valid zip file",
		"damaged.zip": "damaged.zip: b.py: zip: checksum error",
		"empty":       "empty: it has no source in a built-in language",
		"missing":     "missing: there is no such folder or zip",
	} {
		works, hadDownload, err := ReadArchive(path, "old/now")
		var got []string
		for _, work := range works {
			got = append(got, work.Name)
		}
		if err != nil {
			got = append(got, err.Error())
		}
		if strings.Join(got, " ") != want || hadDownload != (path == "old") {
			t.Errorf("%s gives %q and %v, and should give %q", path, got, hadDownload, want)
		}
	}
}

func TestArchivedWorksArePairedOnlyWithStudents(t *testing.T) {
	works := pythonClass(t, slices.Repeat([]string{pythonProgram(t)}, 3)...)
	works[0].IsArchived = true
	works[2].IsArchived = true
	c := compare(t, works)
	pairs := c.Pairs(LeastScore)
	if len(pairs) != 2 || pairs[0].A != 1 || pairs[1].A != 1 {
		t.Errorf("the pairs are %v, and should be the student with each archived work", pairs)
	}
	if all := c.Pairs(0); len(all) != 10*9/2-1 {
		t.Errorf("there are %d pairs in all", len(all))
	}
}
