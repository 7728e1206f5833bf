package files

import (
	"os"

	"golang.org/x/sys/unix"
)

// Stamp differs after any write to a file, even one that puts back its contents and its date.
// It is the zero value for a file that cannot be seen.
type Stamp struct {
	inode             uint64
	size              int64
	modified, changed unix.Timespec
}

// StampAt returns the stamp of the file at a path.
func StampAt(path string) Stamp {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return Stamp{}
	}
	return newStamp(&stat)
}

// StampOf returns the stamp of an open file.
func StampOf(file *os.File) Stamp {
	var stat unix.Stat_t
	if unix.Fstat(int(file.Fd()), &stat) != nil {
		return Stamp{}
	}
	return newStamp(&stat)
}

func newStamp(stat *unix.Stat_t) Stamp {
	return Stamp{inode: stat.Ino, size: stat.Size, modified: stat.Mtim, changed: stat.Ctim}
}
