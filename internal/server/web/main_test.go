package web

import (
	"os"
	"testing"

	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

func TestMain(m *testing.M) {
	storage.UseCheapHashes()
	os.Exit(testenv.Run(m, func() {}))
}
