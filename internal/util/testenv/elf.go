package testenv

import (
	"debug/elf"
	"encoding/binary"
)

// AMD64Header returns the smallest file that passes for a program for linux/amd64. It cannot be run.
func AMD64Header() []byte {
	header := elf.Header64{Machine: uint16(elf.EM_X86_64), Version: uint32(elf.EV_CURRENT)}
	copy(header.Ident[:], elf.ELFMAG)
	header.Ident[elf.EI_CLASS] = byte(elf.ELFCLASS64)
	header.Ident[elf.EI_DATA] = byte(elf.ELFDATA2LSB)
	header.Ident[elf.EI_VERSION] = byte(elf.EV_CURRENT)
	data, _ := binary.Append(nil, binary.LittleEndian, header) // it fails only on a type with no fixed size
	return data
}
