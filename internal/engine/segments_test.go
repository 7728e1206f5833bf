package engine

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"testing"
)

func TestStaticSizeIsReadFromTheSegmentsAlone(t *testing.T) {
	t.Parallel()
	// The sections are said to be many, and are not there.
	header := elf.Header64{Phoff: 64, Phnum: 2, Shoff: 1 << 40, Shnum: 60000}
	copy(header.Ident[:], elf.ELFMAG)
	header.Ident[elf.EI_CLASS] = byte(elf.ELFCLASS64)
	segments := []elf.Prog64{
		{Type: uint32(elf.PT_LOAD), Filesz: 100, Memsz: 5100},
		{Type: uint32(elf.PT_GNU_STACK), Memsz: 1 << 30},
	}
	var file bytes.Buffer
	for _, part := range []any{header, segments} {
		if err := binary.Write(&file, binary.NativeEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	whole := file.Bytes()
	if size := largestZeroSegment(bytes.NewReader(whole)); size != 5000 {
		t.Errorf("got %d, want 5000", size)
	}
	for length := range whole {
		if size := largestZeroSegment(bytes.NewReader(whole[:length])); size != 0 {
			t.Errorf("the first %d bytes give %d", length, size)
		}
	}
}
