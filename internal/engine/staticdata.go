package engine

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

// Static data is a program's global variables. They take memory only where they are touched, so their size alone is no
// fault. But a program with too much of them cannot be linked or loaded at all, and that is MLE.

const staticDataAdvice = "Make its global arrays smaller."

// roughSize writes a size that need not be a whole number of any unit.
func roughSize(bytes int64) string {
	if bytes < 10<<30 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d GiB", bytes>>30)
}

// staticDataFailure is the outcome of a program that never started.
func (p *program) staticDataFailure(size string) result.Case {
	return failure(result.MLE, "The program's static data is too large: it takes %s, and the memory limit is %s. %s",
		size, text.Size(p.limits.Memory), staticDataAdvice)
}

// blameStaticData returns a case's outcome as it should be told, if the program's static data is over the memory limit.
func (p *program) blameStaticData(outcome result.Case) result.Case {
	if outcome.Verdict != result.RE && outcome.Verdict != result.MLE {
		return outcome
	}
	size := p.staticSize()
	switch {
	case size <= p.limits.Memory:
	case !canReserve(size):
		// The kernel finds this out too late to return an error, and ends the process with SIGSEGV.
		blamed := p.staticDataFailure(roughSize(size))
		blamed.Measure = outcome.Measure
		blamed.Verdict = result.MLE
		return blamed
	case outcome.Verdict == result.MLE:
		outcome.Message += " Its static data alone takes " + roughSize(size) + ". " + staticDataAdvice
	}
	return outcome
}

// staticSize returns the size of the largest part of a program that starts as zeros. It is 0 if the program is not
// in Linux's format, or is run by an interpreter.
func (p *program) staticSize() int64 {
	name, isOwn := strings.CutPrefix(p.args[0], "{program}/")
	if !isOwn {
		return 0
	}
	file, err := os.Open(filepath.Join(p.build.Dir, name))
	if err != nil {
		return 0
	}
	defer file.Close()
	return largestZeroSegment(file)
}

// largestZeroSegment reads only the list of a 64-bit program's segments. The file may be a student's own, and
// elf.NewFile would unpack its sections in the judge's memory, however large they claim to be.
func largestZeroSegment(file io.ReadSeeker) int64 {
	var header elf.Header64
	if err := binary.Read(file, binary.NativeEndian, &header); err != nil {
		return 0
	}
	isELF := bytes.HasPrefix(header.Ident[:], []byte(elf.ELFMAG))
	if !isELF || elf.Class(header.Ident[elf.EI_CLASS]) != elf.ELFCLASS64 {
		return 0
	}
	if _, err := file.Seek(int64(header.Phoff), io.SeekStart); err != nil {
		return 0
	}
	segments := make([]elf.Prog64, header.Phnum)
	if err := binary.Read(file, binary.NativeEndian, segments); err != nil {
		return 0
	}
	var largest uint64
	for _, segment := range segments {
		if elf.ProgType(segment.Type) == elf.PT_LOAD && segment.Memsz > segment.Filesz {
			largest = max(largest, segment.Memsz-segment.Filesz)
		}
	}
	return int64(min(largest, math.MaxInt64))
}

// canReserve asks the kernel for memory as it is asked when a program is loaded. None of it is touched.
func canReserve(size int64) bool {
	const access = syscall.PROT_READ | syscall.PROT_WRITE
	memory, err := syscall.Mmap(-1, 0, int(size), access, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return false
	}
	_ = syscall.Munmap(memory) // it has just been mapped
	return true
}

// largestLinkable is about as much static data as an instruction can reach, at 32 bits from its own address.
const largestLinkable = 2_000_000_000

// staticDataErrors has what build tools say of too much static data, and the size that it must then be over.
var staticDataErrors = []struct {
	pattern func() *regexp.Regexp
	over    int64
}{
	// GNU ld, on x86-64 and on arm64.
	{lazy.Regexp(`relocation truncated to fit: R_\w+ against .*(\.bss|\.data|COMMON)`), largestLinkable},
	{lazy.Regexp(`failed to convert GOTPCREL relocation`), largestLinkable},
	// LLVM's lld.
	{lazy.Regexp(`relocation R_\w+ out of range`), largestLinkable},
	// Go's compiler, and its linker.
	{lazy.Regexp(`symbol too large \(|(?m)^too much data`), largestLinkable},
	// Rust's compiler builds the value of each static in its own memory.
	{lazy.Regexp(`tried to allocate more memory than available to compiler`), largestLinkable},
	// An array with a value that is not zero is written out whole, and fills the build's folder.
	{lazy.Regexp(`File size limit exceeded signal terminated program (as|ld)\b`), buildLimits.Disk},
}

// unlinkable returns a program whose every case is MLE, if a build failed for static data that is over the memory
// limit. Otherwise it returns nil.
func (e *Engine) unlinkable(p *problem.Problem, l *language.Language, buildErr error) *program {
	for _, known := range staticDataErrors {
		if known.over >= p.Limits.Memory && known.pattern().MatchString(buildErr.Error()) {
			failed := &program{engine: e, problem: p, language: l, limits: p.Limits}
			failed.unbuilt = new(failed.staticDataFailure("more than " + roughSize(known.over)))
			return failed
		}
	}
	return nil
}
