package value

import (
	"runtime"
	"strings"
	"testing"

	"github.com/judge/judge/internal/util/testenv"
	"github.com/judge/judge/internal/util/yamlnode"
)

func allocatedBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// A file of 16 MiB must load in under 1 GB. The heap grows to twice what is in use before it is collected, so the
// document and its values together may hold 28 bytes for each byte of the file. This test must not run in parallel.
func TestLongListsHoldLittleMemory(t *testing.T) {
	testenv.Slow(t)
	const size = 72 << 10
	const bytesPerByte = 28
	list := func(item Type) Type { return Type{Kind: KindList, Args: []Type{item}} }
	ints := list(Type{Kind: KindInt})
	words := list(Type{Kind: KindString})
	for _, test := range []struct {
		t                 Type
		before, item, end string
	}{
		{ints, "[", "1,", "]"},
		{list(Type{Kind: KindFloat}), "[", ".5,", "]"},
		{words, "[", "a,", "]"},
		{words, "[", `"]",`, "]"},
		{list(words), "[", "[a],", "]"},
		{list(ints), "[", "[" + strings.Repeat("1,", 1000) + "1],\n", "]"},
		{ints, "", "- 1\n", ""},
		{list(ints), "", "- - 1\n  - 2\n", ""},
		{list(ints), "", "- [1,2,3]\r\n", ""},
	} {
		count := size / len(test.item)
		source := test.before + strings.Repeat(test.item, count) + test.end
		before := allocatedBytes()
		root, err := yamlnode.Parse("f.yaml", strings.NewReader(source))
		if err != nil {
			t.Fatal(err)
		}
		items, _ := Items(FromYAML(test.t, root))
		held := allocatedBytes() - before
		if root.Err() != nil || len(items) != count || held > bytesPerByte*size {
			t.Errorf("%.20q: %d of %d items hold %d bytes a byte; %v",
				test.item, len(items), count, held/size, root.Err())
		}
		runtime.KeepAlive(items)
	}
}
