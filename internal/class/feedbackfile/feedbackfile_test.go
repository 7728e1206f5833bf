package feedbackfile

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"encoding/xml"
	"go/parser"
	gotoken "go/token"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

const page = `<!doctype html><head><style>p > b {}</style></head>
<body><h1>Ж coding: x</h1><p>Total <b>5</b> / 10</p>
<dl><dt>prints<dd><pre>
&lt;b&gt; &amp;amp; <mark> </mark>

\u000a\u\u \\u</pre></dl><table><tr><th>case-1<td>AC</table></body>`

func convert(t *testing.T, name string) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := For(name).Write(&out, []byte(page)); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func unzip(t *testing.T, data []byte, name string) []byte {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	content, err := fs.ReadFile(archive, name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestSourceHasThePagesTextInComments(t *testing.T) {
	want := strings.Join([]string{
		"# Feedback on your hand-in", "#", "# Ж coding: x", "# Total 5 / 10", "# prints:",
		"#     <b> &amp;  ", "#     ", `#     \u000a\u\u \\u`, "# case-1  AC", "",
	}, "\n")
	if got := string(convert(t, "sol.PY")); got != want {
		t.Errorf("got\n%s", got)
	}
	for _, name := range []string{"Main.java", "Main.scala", "main.groovy"} {
		if got := string(convert(t, name)); !strings.Contains(got, `//     \\u000a\\u\\u \\u`+"\n") {
			t.Errorf("%s has\n%s", name, got)
		}
	}
	source := "package p\n" + string(convert(t, "main.go"))
	if file, err := parser.ParseFile(gotoken.NewFileSet(), "", source, 0); err != nil || len(file.Decls) > 0 {
		t.Errorf("%v in\n%s", err, source)
	}
}

func TestArchivesHoldThePage(t *testing.T) {
	if got := unzip(t, convert(t, "work.zip"), "feedback.html"); string(got) != page {
		t.Errorf("got %s", got)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(convert(t, "work.tar.gz")))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(unpacked)
	if _, err := archive.Next(); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(archive); err != nil || string(got) != page {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestDocuments(t *testing.T) {
	var word struct {
		Lines []string `xml:"body>p>r>t"`
	}
	err := xml.Unmarshal(unzip(t, convert(t, "a.docx"), "word/document.xml"), &word)
	if err != nil || !slices.Equal(word.Lines, plainLines([]byte(page))) {
		t.Error(word, err)
	}
	var notebook struct{ Cells []struct{ Source string } }
	err = json.Unmarshal(convert(t, "a.ipynb"), &notebook)
	if err != nil || !strings.Contains(notebook.Cells[0].Source, "\n        <b> &amp;") {
		t.Error(notebook, err)
	}
	if pdf := convert(t, "a.pdf"); !bytes.HasPrefix(pdf, []byte("%PDF-")) || !bytes.Equal(pdf, convert(t, "b.pdf")) {
		t.Error("the same page should give the same PDF")
	}
	if got := inWindows1252("é\tЖ"); got != "\xe9"+`\t\u0416` {
		t.Errorf("got %q", got)
	}
}

func TestKindsThatWouldObeyTheTextAreNotWritten(t *testing.T) {
	for _, name := range []string{"report.Rmd", "a.markdown", "a.shtml", "a.php"} {
		if For(name).Fidelity != Unwritable {
			t.Errorf("%s would be written", name)
		}
	}
}
