package handin

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"

	"github.com/judge/judge/internal/util/text"
)

// The limits on one hand-in.
const (
	maxBytes   = 256 << 20
	maxFiles   = 2000
	maxNesting = 3
	// A file over smallFile may be at most maxRatio times its packed size.
	maxRatio  = 200
	smallFile = 16 << 20
)

const maxNotedZips = 4

// refusal is a fault of one hand-in, which does not stop the others.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(f file, format string, args ...any) error {
	return refusal(text.Clip(f.name, 200) + " " + fmt.Sprintf(format, args...))
}

// unpacker brings one hand-in's files to disk, under names that the student did not choose.
type unpacker struct {
	scratch, folder string
	names           *nameDecoder
	room            uint64
	seen            map[string]bool
	files           []file
	links           []string
	// badZips says what is wrong with each zip that was left out.
	badZips []refusal
}

func (u *unpacker) unpack(files []file, nesting int) (err error) {
	if u.seen == nil {
		u.seen = map[string]bool{}
	}
	// Zips come last, so that a bad one does not use up the room of the files beside it.
	var loose, zips []file
	for _, f := range files {
		if isZip(f.name) {
			zips = append(zips, f)
		} else {
			loose = append(loose, f)
		}
	}
	for _, f := range append(loose, zips...) {
		switch {
		case f.failure != nil:
			return unreadable{f.name, f.failure}
		case f.fault != "":
			return refuse(f, "%s", f.fault)
		case f.isDir:
			continue
		case f.isLink:
			u.links = append(u.links, f.name)
			continue
		case !fs.ValidPath(f.name) || f.name == ".":
			return refuse(f, "is not a file's name")
		case u.seen[f.name]:
			return refuse(f, "is there twice")
		case len(u.seen) == maxFiles:
			return refusal(fmt.Sprintf("it has more than the limit of %d files", maxFiles))
		}
		u.seen[f.name] = true
		if f, err = u.extract(f); err != nil {
			return err
		}
		if !isZip(f.name) {
			u.files = append(u.files, f)
			continue
		}
		before := len(u.files)
		err := u.unpackZip(f, nesting+1)
		if cause, refused := errors.AsType[refusal](err); refused {
			u.files = u.files[:before]
			u.badZips = append(u.badZips, cause)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// unpackZip treats a zip as a folder of the same name.
func (u *unpacker) unpackZip(f file, nesting int) error {
	if nesting > maxNesting {
		return refuse(f, "is past the limit of %d zips within each other", maxNesting)
	}
	archive, err := openZip(f.disk)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.EIO) {
		return unreadable{f.name, err}
	} else if err != nil {
		return refuse(f, "is corrupt or not a zip (%v)", err)
	}
	defer archive.Close()
	inner := listZip(archive, u.names)
	for i := range inner {
		inner[i].name = f.name + "/" + inner[i].name
		inner[i].attachment = f.attachment
	}
	return u.unpack(inner, nesting)
}

// extract brings a file that is still in a zip to disk.
func (u *unpacker) extract(f file) (_ file, err error) {
	if f.zipped == nil {
		return f, nil
	}
	// The zip reader fails on data beyond the stated size.
	size := f.zipped.UncompressedSize64
	switch {
	case f.zipped.Flags&1 != 0:
		return f, refuse(f, "is protected by a password")
	case size > u.room:
		return f, refuse(f, "expands past the limit of %s for a hand-in", text.Size(maxBytes))
	case size > smallFile && size/maxRatio > f.zipped.CompressedSize64:
		return f, refuse(f, "expands to more than %d times its packed size", maxRatio)
	}
	u.room -= size
	packed, err := f.zipped.Open()
	if err != nil {
		return f, refuse(f, "cannot be unpacked (%v)", err)
	}
	defer packed.Close()
	if u.folder == "" {
		if u.folder, err = os.MkdirTemp(u.scratch, ""); err != nil {
			return f, err
		}
	}
	out, err := os.CreateTemp(u.folder, "")
	if err != nil {
		return f, err
	}
	_, err = io.Copy(struct{ io.Writer }{out}, blamingReader{packed, f})
	closeErr := out.Close()
	if err == nil {
		err = closeErr
	}
	f.disk = out.Name()
	f.zipped = nil
	return f, err
}

// blamingReader tells a corrupt zip, which is the student's fault, from a full disk, which is not.
type blamingReader struct {
	io.Reader
	file file
}

func (b blamingReader) Read(data []byte) (int, error) {
	n, err := b.Reader.Read(data)
	if err != nil && !errors.Is(err, io.EOF) {
		err = refuse(b.file, "is corrupt (%v)", withoutPath(err))
	}
	return n, err
}

// folders returns the folders that a name lies in, the nearest first.
func folders(name string) (dirs []string) {
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}
