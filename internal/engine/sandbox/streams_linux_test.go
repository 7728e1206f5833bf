package sandbox

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyAFullPipeHoldsACommandBack(t *testing.T) {
	t.Parallel()
	// Writes of just over half a page leave a full pipe with the least in it.
	for _, size := range []int{1, unix.Getpagesize()/2 + 1, unix.Getpagesize()} {
		s := streams{stdinCopy: -1}
		defer s.close()
		if err := s.addOutput(nil); err != nil {
			t.Fatal(err)
		}
		if err := unix.SetNonblock(s.theirs[0], true); err != nil {
			t.Fatal(err)
		}
		data := make([]byte, size)
		_, err := unix.Write(s.theirs[0], data)
		if s.holdsBack() {
			t.Errorf("one write of %d bytes counts as waiting for the judge", size)
		}
		for err == nil {
			_, err = unix.Write(s.theirs[0], data)
		}
		if !s.holdsBack() {
			t.Errorf("a pipe that writes of %d bytes have filled does not count", size)
		}
	}
}
