package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// buildRoot replaces the root with a read-only one that holds only the view, and a work folder.
func buildRoot(s setup) error {
	unix.Umask(0o022)
	// The new root hides its mountpoint, so the sources are opened first.
	binds := s.View.Binds
	for _, device := range devices {
		binds = append(binds, bind{Source: device, Target: device})
	}
	for _, mask := range s.View.Masks {
		binds = append(binds, bind{Source: os.DevNull, Target: mask})
	}
	sources := make([]int, len(binds))
	for i, b := range binds {
		var err error
		if sources[i], err = unix.Open(b.Source, unix.O_PATH|unix.O_CLOEXEC, 0); err != nil {
			return fmt.Errorf("cannot open %s for the sandbox: %w", b.Source, err)
		}
	}
	defer closeFDs(sources...)
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("mounting is refused inside a user namespace: %w", err)
	}
	if err := mount("tmpfs", s.Mountpoint, "tmpfs", unix.MS_NOSUID, "mode=755"); err != nil {
		return err
	}
	if err := errors.Join(os.Chdir(s.Mountpoint), os.Mkdir("proc", 0o755), os.MkdirAll("."+s.Work, 0o755)); err != nil {
		return err
	}
	if err := writeNames(s); err != nil {
		return err
	}
	for i, b := range binds {
		if err := bindInto(ownFD(sources[i]), "."+b.Target, b.IsDir); err != nil {
			return err
		}
	}
	if err := errors.Join(makeLinks(s), makeReadOnly(binds), mountProc(), mountWork(s, s.Work)); err != nil {
		return err
	}
	if err := makeTmpWritable(s); err != nil {
		return err
	}
	// Stacking the old root on the new one needs no folder to put it in: see pivot_root(2).
	if err := unix.PivotRoot(".", "."); err != nil {
		return fmt.Errorf("cannot change the root: %w", err)
	}
	return errors.Join(unix.Unmount(".", unix.MNT_DETACH), unix.Sethostname([]byte(boxName)))
}

// writeNames gives the box's user and machine their names, where the C library looks them up.
func writeNames(s setup) error {
	id := 0
	if s.DropRoot {
		id = nobody
	}
	files := map[string]string{
		"etc/passwd":        fmt.Sprintf("%s:x:%d:%d::%s:/bin/sh\n", boxName, id, id, s.Work),
		"etc/group":         fmt.Sprintf("%s:x:%d:\n", boxName, id),
		"etc/hosts":         "127.0.0.1 localhost\n127.0.1.1 " + boxName + "\n",
		"etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
	}
	err := os.Mkdir("etc", 0o755)
	for name, contents := range files {
		err = errors.Join(err, os.WriteFile(name, []byte(contents), 0o644))
	}
	return err
}

func mount(source, target, kind string, flags uintptr, options string) error {
	if err := unix.Mount(source, target, kind, flags, options); err != nil {
		return fmt.Errorf("cannot mount %s in the sandbox: %w", filepath.Join("/", target), err)
	}
	return nil
}

func bindInto(source, target string, isDir bool) error {
	dir := target
	if !isDir {
		dir = filepath.Dir(target)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if !isDir {
		_ = unix.Mknod(target, unix.S_IFREG|0o644, 0) // a masked file is there already
	}
	return mount(source, target, "", unix.MS_BIND|unix.MS_REC, "")
}

func makeLinks(s setup) error {
	conveniences := map[string]string{
		"/dev/fd": "/proc/self/fd", "/dev/stdin": "fd/0", "/dev/stdout": "fd/1", "/dev/stderr": "fd/2",
		"/dev/shm": s.Work, "/tmp": s.Work,
	}
	for _, links := range []map[string]string{s.View.Links, conveniences} {
		for _, link := range slices.Sorted(maps.Keys(links)) {
			err := errors.Join(os.MkdirAll("."+filepath.Dir(link), 0o755), os.Symlink(links[link], "."+link))
			// A toolchain under /tmp needs that name for itself.
			if err != nil && !errors.Is(err, os.ErrExist) {
				return err
			}
		}
	}
	return nil
}

func makeReadOnly(binds []bind) error {
	readOnly := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID}
	if unix.MountSetattr(unix.AT_FDCWD, ".", unix.AT_RECURSIVE, &readOnly) == nil {
		return nil
	}
	// Before Linux 5.12 each mount is changed by itself, and must keep the flags that it came with.
	for _, b := range append(binds, bind{Target: "/"}) {
		var stat unix.Statfs_t
		if err := unix.Statfs("."+b.Target, &stat); err != nil {
			return err
		}
		kept := uintptr(stat.Flags) & (unix.ST_NODEV | unix.ST_NOEXEC)
		const flags = unix.MS_BIND | unix.MS_REMOUNT | unix.MS_RDONLY | unix.MS_NOSUID
		if err := mount("", "."+b.Target, "", flags|kept, ""); err != nil {
			return err
		}
	}
	return nil
}

func mountProc() error {
	const flags = unix.MS_RDONLY | unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC
	if mount("proc", "proc", "proc", flags, "hidepid=ptraceable,subset=pid") == nil {
		return nil
	}
	return mount("proc", "proc", "proc", flags, "hidepid=2") // before Linux 5.8
}

// makeTmpWritable is for a toolchain under /tmp, which keeps that name from being a link to the work folder.
// It mounts a folder like the work folder there, and puts the toolchain back on top.
func makeTmpWritable(s setup) error {
	covered, err := unix.Open("tmp", unix.O_PATH|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOTDIR) {
		return nil // it is the link
	}
	if err != nil {
		return err
	}
	defer closeFDs(covered)
	entries, err := os.ReadDir("tmp")
	if err != nil {
		return err
	}
	if err := mountWork(s, "/tmp"); err != nil {
		return err
	}
	for _, entry := range entries {
		source := filepath.Join(ownFD(covered), entry.Name())
		target := filepath.Join("tmp", entry.Name())
		link, err := os.Readlink(source)
		if err == nil {
			err = os.Symlink(link, target)
		} else {
			err = bindInto(source, target, entry.IsDir())
		}
		if err != nil {
			return err
		}
	}
	return os.Chtimes("tmp", time.Time{}, time.Unix(0, 0))
}

func mountWork(s setup, target string) error {
	options := fmt.Sprintf("mode=755,size=%d,nr_inodes=%d", s.Limits.Disk, maxWorkFiles)
	if s.DropRoot {
		options += fmt.Sprintf(",uid=%d,gid=%d", nobody, nobody)
	}
	return mount("tmpfs", "."+target, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOATIME, options)
}
