package judge_test

import (
	"os"
	"testing"

	"github.com/judge/judge/internal/util/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Run(m, func() {})) }
