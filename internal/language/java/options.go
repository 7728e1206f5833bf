package java

import (
	"fmt"
	"slices"
)

const mebibyte = 1 << 20

// fullHeap is the warning of HeapWatch.java.
const fullHeap = "The heap is nearly full.\n"

// commonOptions make the virtual machine quiet, small and the same everywhere.
var commonOptions = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions",
	"-Xlog:disable", "-XX:-PrintWarnings", "-XX:+DisplayVMOutputToStderr", "-XX:+ErrorFileToStderr",
	"-XX:+UseSerialGC", "-XX:ActiveProcessorCount=1", "-XX:-UseContainerSupport", "-XX:-UsePerfData",
	"-Xrs", "-XX:+DisableAttachMechanism",
	"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
	"-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC", "-Djava.awt.headless=true",
}

// compilerOptions suit a short run. The stack is for long chains of operators.
var compilerOptions = slices.Concat(commonOptions, []string{
	"-XX:TieredStopAtLevel=1", "-Xms128m", "-Xmn64m", "-Xmx1g", "-Xss64m",
})

// runOptions fit the virtual machine into a limit on its whole resident size.
func runOptions(memory int64) []string {
	const (
		machine      = 48 * mebibyte // its code, classes and compilers
		largestStack = 1 << 30       // that it accepts
		largestHeap  = 30 << 30      // with the short pointers that the archive has
	)
	heap := min(max(memory-machine-memory/64, 8*mebibyte), largestHeap)
	// An array must fit in one generation, so the old one gets nearly all.
	young := min(heap/10, 64*mebibyte)
	size := func(option string, bytes int64) string { return fmt.Sprintf("%s%dk", option, bytes>>10) }
	return slices.Concat(commonOptions, []string{
		// The heap grows past three quarters only for what is kept, so garbage leaves room for the stack.
		size("-Xmx", heap), size("-Xms", heap/4*3), size("-Xmn", young), "-XX:MinHeapFreeRatio=25",
		// This sizes the thread of main, and those that a program starts.
		size("-Xss", min(memory, largestStack)),
		"-XX:+ExitOnOutOfMemoryError",
		// Since Java 18, reflection otherwise starts by generating classes.
		"-Djdk.reflect.useNativeAccessorOnly=true",
	})
}
