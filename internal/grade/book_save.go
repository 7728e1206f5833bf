package grade

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/util/yamlnode"
)

// pathToSave returns the marks.yaml that the grading used, or where one is to be made.
func (s *snapshot) pathToSave() string {
	return cmp.Or(s.marks.path, filepath.Join(s.request.Out, "marks.yaml"))
}

// save writes manual marks to marks.yaml, and returns a snapshot that has read them. That is nil if nothing changed.
func (s *snapshot) save(wanted manual.Set) (*snapshot, error) {
	if s.policy.Has(wanted) {
		return nil, nil
	}
	path := s.pathToSave()
	data, err := s.policy.EditMarks(s.marks.data, wanted)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// A link stays a link.
	target := path
	if s.marks.path != "" {
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
		if err := unix.Access(target, unix.W_OK); err != nil {
			return nil, fmt.Errorf("%s cannot be written: %w", path, err)
		}
	}
	draft, err := renameio.NewPendingFile(target,
		renameio.WithTempDir(filepath.Dir(target)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return nil, fmt.Errorf("%s cannot be written: %w", path, err)
	}
	defer func() { _ = draft.Cleanup() }()
	if _, err := draft.Write(data); err != nil {
		return nil, fmt.Errorf("%s cannot be written: %w", path, err)
	}
	next, err := s.readDraft(draft.Name(), wanted)
	if err != nil {
		return nil, err
	}
	if err := s.replaceMarks(target, draft); err != nil {
		return nil, err
	}
	next.marks = marksFile{path: path, data: data}
	return next, nil
}

// readDraft reads a new marks.yaml just as "judge grade" will, before it takes the place of the old one.
func (s *snapshot) readDraft(draftPath string, wanted manual.Set) (*snapshot, error) {
	// The file's warnings were given when it was first read, and under its real name.
	next := s.clone()
	next.request.Warn = func(string) {}
	err := next.readPolicyAgain(marksFile{path: draftPath})
	next.request.Warn = s.request.Warn
	if fault, isInFile := errors.AsType[*yamlnode.Error](err); isInFile && fault.File == draftPath {
		return nil, fmt.Errorf("this cannot be saved in %s: %s", s.pathToSave(), fault.Cause)
	}
	if err != nil {
		return nil, err
	}
	if !next.policy.Has(wanted) {
		return nil, fmt.Errorf("%s would not give this mark back as it is; change it in a text editor", s.pathToSave())
	}
	return next, nil
}

// replaceMarks puts a draft in place, unless the file has changed since the snapshot read it.
func (s *snapshot) replaceMarks(target string, draft *renameio.PendingFile) error {
	// This takes long, and so comes before the last look at the file.
	if err := draft.Sync(); err != nil {
		return err
	}
	// Several output folders may share one file.
	unlock, err := lockFile(filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".saving"))
	if err != nil {
		return err
	}
	defer unlock()
	present, err := s.readMarksFile()
	if err != nil {
		return err
	}
	if !present.isSame(s.marks) {
		return fmt.Errorf("%s was changed at the same moment, so nothing was saved; save again", s.pathToSave())
	}
	return draft.CloseAtomicallyReplace()
}
