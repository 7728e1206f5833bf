package reference_test

import (
	"os"
	"testing"

	"github.com/judge/judge/internal/util/testenv"
	"github.com/judge/judge/judge/judgetest"
)

func TestMain(m *testing.M) { os.Exit(testenv.Run(m, func() {})) }

func TestReferences(t *testing.T) {
	testenv.Slow(t)
	judgetest.Verify(t, "..")
}
