package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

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
	for i, b := range binds {
		if err := bindInto(fmt.Sprintf("/proc/self/fd/%d", sources[i]), "."+b.Target, b.IsDir); err != nil {
			return err
		}
	}
	if err := errors.Join(makeLinks(s), makeReadOnly(binds), mountProc(), mountWork(s)); err != nil {
		return err
	}
	// Stacking the old root on the new one needs no folder to put it in: see pivot_root(2).
	if err := unix.PivotRoot(".", "."); err != nil {
		return fmt.Errorf("cannot change the root: %w", err)
	}
	return errors.Join(unix.Unmount(".", unix.MNT_DETACH), unix.Sethostname([]byte("sandbox")))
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

func mountWork(s setup) error {
	options := fmt.Sprintf("mode=755,size=%d,nr_inodes=%d", s.Limits.Disk, maxWorkFiles)
	if s.DropRoot {
		options += fmt.Sprintf(",uid=%d,gid=%d", nobody, nobody)
	}
	return mount("tmpfs", "."+s.Work, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOATIME, options)
}
