package problem

import (
	"fmt"
	"strings"

	"github.com/judge/judge/internal/util/yamlnode"
)

// ParseMemory reads a size as a spec's memory limit is read. A number with no unit is in MiB.
func ParseMemory(s string) (size int64, err error) {
	n, err := yamlnode.Parse("", strings.NewReader(s))
	if err == nil {
		readSize(n, "MiB", 1<<20, &size)
		err = n.Err()
	}
	if err != nil {
		return 0, fmt.Errorf("expected a size from 1MB to 64GB, such as 768MB or 1.5GB, found %q", s)
	}
	return size, nil
}
