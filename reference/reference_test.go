package reference_test

import (
	"testing"

	"github.com/judge/judge/judge/judgetest"
)

func TestReferences(t *testing.T) { judgetest.Verify(t, "..") }
