package text

import (
	"strings"
	"testing"
)

func TestStrayBytesAreDecodedAnywhereInALongFile(t *testing.T) {
	for _, padding := range []int{0, 4093, 4094, 4095, 4096, 8192} {
		before := strings.Repeat("a", padding)
		got := string(Decode([]byte(before + "\xe9日本 é\ufffd\x80")))
		if want := "é日本 é\ufffd€"; got != before+want {
			t.Errorf("after %d bytes: got %q, want %q", padding, got[padding:], want)
		}
	}
}
