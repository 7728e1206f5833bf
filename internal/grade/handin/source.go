package handin

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/notebook"
	"github.com/judge/judge/internal/util/text"
)

// maxScanned is how much of a source file is searched for names.
const maxScanned = 512 << 10

// These only sort files. The language's own driver decides what a file really defines.
var (
	comment     = lazy.Regexp(`(?m)^[ \t]*(?://|# ).*`)
	keywordHead = lazy.Regexp(
		`\b(?:def|func|fn|fun|function|sub|class|struct|type)[ \t]+(?:\([^)\n]*\)[ \t]*)?([\pL\w]+)`)
	assignment = lazy.Regexp(
		`(?m)^(?:(?:export|const|let|var)[ \t]+|(?:module\.)?exports\.)*([\pL\w]+)[ \t]*=[^=]`)
	bracedHead = lazy.Regexp(`([\pL\w]+)\s*\([^;{}()]*\)[\w\s,]*\{`)
	// A class needs a stricter test than a function, since a variable often has its name: shelf = Shelf(2).
	// The second group, where there is one, marks a declaration with no body.
	classHeads = []func() *regexp.Regexp{
		lazy.Regexp(`\b(?:class|struct|record|type|function)[ \t]+([\pL\w]+)(\s*;)?`),
		lazy.Regexp(`([\pL\w]+)[ \t]*=[ \t]*class\b`),
		lazy.Regexp(`([\pL\w]+)(?:\[.*\])?[ \t]+struct[ \t]*\{`),
		// C++ defines methods apart from the class in its header.
		lazy.Regexp(`([\pL\w]+)(?:<[^>\n]*>)?::~?[\pL\w]+\s*\([^;{}()]*\)\s*(?:const|noexcept|\s)*[:{]`),
	}
	importLine = lazy.Regexp(`(?m)^[ \t]*(?:import[ \t]*\([^)]*|` +
		`(?:#[ \t]*include|import|from|(?:pub )?(?:mod|use))\b.*)|` +
		`\b(?:from|import|require\w*|import_module)[ \t(]*["'].*`)
	identifier = lazy.Regexp(`[\pL\w-]+`)
	usedName   = lazy.Regexp(`[\pL\w]+`)
)

// source is a student's file, with the squashed names that are in it.
type source struct {
	file
	// language is nil in a file that is no program.
	language               *language.Language
	defines, imports, uses map[string]bool
	// classes has the exact names of the classes that it defines.
	classes map[string]bool
	// isBlank marks source that has nothing but comments.
	isBlank bool
}

// languageOf returns the language that a file's name belongs to, or nil.
func (r *reader) languageOf(name string) *language.Language {
	if i := slices.IndexFunc(r.Languages, func(l *language.Language) bool { return l.Owns(name) }); i >= 0 {
		return r.Languages[i]
	}
	return nil
}

// scan reads a file's names, unless it is alone and so leaves nothing to choose.
func (r *reader) scan(f file, isAlone bool) (*source, error) {
	s := &source{file: f, language: r.languageOf(f.name)}
	opened, err := openFile(f.disk)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if isAlone {
		return s, nil
	}
	isCode := slices.ContainsFunc(r.Languages, func(l *language.Language) bool { return l.Uses(f.name) })
	limit := int64(filetype.HeadSize)
	if isCode {
		limit = maxScanned
	}
	if isCode && s.isNotebook() {
		limit = notebook.MaxSize // its code may come after its pictures
	}
	data, err := io.ReadAll(io.LimitReader(opened, limit))
	if err != nil {
		return nil, err
	}
	if !isCode {
		if i := slices.IndexFunc(r.Languages, (*language.Language).IsBuilt); i >= 0 && filetype.IsExecutable(data) {
			s.language = r.Languages[i]
		}
		return s, nil
	}
	if s.isNotebook() {
		data = codeOfNotebook(data)
	}
	code := comment().ReplaceAllString(string(text.Decode(data)), "")
	s.isBlank = strings.TrimSpace(code) == ""
	s.defines = map[string]bool{}
	s.imports = map[string]bool{}
	s.uses = map[string]bool{}
	heads := []*regexp.Regexp{keywordHead(), assignment()}
	if !s.isIn("python", "go", "rust") {
		heads = append(heads, bracedHead())
	}
	for _, head := range heads {
		for _, m := range head.FindAllStringSubmatch(code, -1) {
			s.defines[squash(m[1])] = true
		}
	}
	for _, keyword := range []string{"if", "for", "while", "switch", "catch"} {
		delete(s.defines, keyword)
	}
	s.classes = classesIn(code)
	for _, line := range importLine().FindAllString(code, -1) {
		for _, name := range identifier().FindAllString(line, -1) {
			s.imports[squash(name)] = true
		}
	}
	if s.isLinked() {
		for _, name := range usedName().FindAllString(code, -1) {
			s.uses[squash(name)] = true
		}
	}
	return s, nil
}

func classesIn(code string) map[string]bool {
	classes := map[string]bool{}
	for _, head := range classHeads {
		for _, m := range head().FindAllStringSubmatch(code, -1) {
			if len(m) == 2 || m[2] == "" {
				classes[m[1]] = true
			}
		}
	}
	return classes
}

// codeOfNotebook is empty for a notebook that cannot be read. That is then chosen last, and the engine says why.
func codeOfNotebook(data []byte) []byte {
	script, err := notebook.Read(data)
	if err != nil {
		return nil
	}
	code := script.Bytes()
	return code[:min(len(code), maxScanned)]
}

func (s *source) isNotebook() bool { return notebook.HasSuffix(s.name) }

func (s *source) isIn(ids ...string) bool {
	return s.language != nil && slices.Contains(ids, s.language.ID)
}

// isLinked reports whether a file may use its neighbours without importing them.
func (s *source) isLinked() bool { return !s.isIn("python", "javascript", "rust") }

func (s *source) isProgram() bool { return s.language != nil && !s.isBlank }

func (s *source) isTest() bool { return language.IsTest(language.File{Name: s.name}) }

// askedFor returns what a problem's files are known by: its functions, and the constructor of each class.
// A method's name, such as size, could be in any file.
func askedFor(p *problem.Problem) []*problem.Function {
	return slices.DeleteFunc(p.Callables(), (*problem.Function).IsMethod)
}

// definesFunction takes a constructor for its class.
func (s *source) definesFunction(p *problem.Problem, f *problem.Function) bool {
	if f.IsConstructor() {
		return slices.ContainsFunc(p.Names(f), func(name string) bool { return s.classes[name] })
	}
	return slices.ContainsFunc(p.Names(f), func(name string) bool { return s.defines[squash(name)] })
}

// functionsOf counts the problem's functions and classes that it defines.
func (s *source) functionsOf(p *problem.Problem) (n int) {
	for _, f := range askedFor(p) {
		if s.definesFunction(p, f) {
			n++
		}
	}
	return n
}
