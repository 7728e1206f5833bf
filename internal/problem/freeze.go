package problem

import (
	"io/fs"
	"path"
	"slices"

	"github.com/judge/judge/internal/util/text"
)

// freezeTries bounds the wait for a course that is being edited without a pause.
const freezeTries = 3

// Freeze returns the problem with its files as they are now: the cases, the modules, the instructor's programs, the
// references and languages.yaml. A later edit never shows through. Small files are held in memory. Reading a large one
// fails once it has changed, unless CopyLargeFiles was called before that.
//
// A file that cannot be read is no error here, and gives its error when it is opened.
func (p *Problem) Freeze() *Problem {
	if p.Course == nil || p.Course.Dir == "" || p.Course.frozen != nil {
		return p
	}
	course := *p.Course
	for range freezeTries {
		course.frozen = p.freezeFiles()
		// If no file has changed since it was read, there was a moment at which all were as they are held.
		if course.frozen.isCurrent() {
			break
		}
	}
	course.FS = course.frozen
	return p.movedTo(&course)
}

// CopyLargeFiles copies the files that a frozen problem does not hold in memory into a folder, so that judging can go
// on whatever happens to them. Call it before the problem is shared. A file that cannot be copied is left as it was.
func (p *Problem) CopyLargeFiles(dir string) {
	if p.Course == nil || p.Course.frozen == nil {
		return
	}
	for _, file := range p.Course.frozen.files {
		file.copyTo(dir)
	}
}

func (p *Problem) freezeFiles() *frozenFS {
	frozen := newFrozenFS(p.Course)
	frozen.addFile("languages.yaml")
	frozen.addFile("languages.yml")
	for _, program := range append([]*Program{p.Checker, p.Interactor, p.Generator}, p.Validators...) {
		if program != nil {
			frozen.addTree(program.Name)
		}
	}
	p.eachData(func(data *Data) {
		if data.course != nil {
			frozen.addFile(data.name)
		}
	})
	frozen.addTree(path.Join("reference", p.ID))
	return frozen
}

// addTree adds a file, or a folder with its listings. Links to folders are left as they are.
func (f *frozenFS) addTree(root string) {
	// A folder that cannot be listed gives its error to whoever needs it.
	_ = fs.WalkDir(f.live.FS, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			f.addFile(name)
		case text.IsClutter(entry.Name()):
			return fs.SkipDir
		default:
			f.addFolder(name)
		}
		return nil
	})
}

// eachData visits all the data of a problem. A new field of the type Data must be added here, and in movedTo.
func (p *Problem) eachData(visit func(*Data)) {
	for i := range p.Modules {
		visit(&p.Modules[i].Data)
	}
	for i := range p.Starters {
		visit(&p.Starters[i].Data)
	}
	for _, suite := range p.Suites {
		for i := range suite.Files {
			visit(&suite.Files[i].Data)
		}
	}
	for _, c := range append([]*Case{&p.Blank}, p.Cases...) {
		visit(&c.Input)
		visit(&c.Output)
		for _, step := range c.Steps {
			visit(&step.Output)
		}
		for i := range c.Files {
			visit(&c.Files[i].Data)
		}
		for i := range c.Writes {
			visit(&c.Writes[i].Data)
		}
	}
}

// movedTo returns a copy of the problem that reads its files from another course.
func (p *Problem) movedTo(course *Course) *Problem {
	moved := *p
	moved.Course = course
	moved.Modules = slices.Clone(p.Modules)
	moved.Starters = slices.Clone(p.Starters)
	moved.Blank.Files = slices.Clone(p.Blank.Files)
	moved.Suites = nil
	movedSuites := map[*Suite]*Suite{}
	for _, suite := range p.Suites {
		own := *suite
		own.Files = slices.Clone(suite.Files)
		moved.Suites = append(moved.Suites, &own)
		movedSuites[suite] = &own
	}
	moved.Cases = slices.Clone(p.Cases)
	for i, c := range p.Cases {
		own := *c
		own.Files = slices.Clone(c.Files)
		own.Writes = slices.Clone(c.Writes)
		own.Steps = slices.Clone(c.Steps)
		for j, step := range c.Steps {
			own.Steps[j] = new(*step)
		}
		if c.Test != nil {
			own.Test = &Test{Suite: movedSuites[c.Test.Suite], Name: c.Test.Name}
		}
		moved.Cases[i] = &own
	}
	moved.eachData(func(data *Data) {
		if data.course == nil {
			return
		}
		data.course = course
		if info, err := fs.Stat(course.FS, data.name); err == nil {
			data.Size = info.Size()
		}
	})
	return &moved
}
