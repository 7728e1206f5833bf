package web

import (
	"os"
	"testing"

	"github.com/judge/judge/internal/server/storage"
)

func TestMain(m *testing.M) {
	storage.UseCheapHashes()
	os.Exit(m.Run())
}
