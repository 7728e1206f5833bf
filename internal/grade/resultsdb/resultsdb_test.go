package resultsdb

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestNewerSchemaIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd ?#% name.db")
	s, err := Open(path)
	if err == nil {
		_, err = s.db.Exec("PRAGMA user_version = 99")
	}
	if err != nil || s.Close() != nil {
		t.Fatal(err)
	}
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), path+": its schema is version 99") {
		t.Errorf("got %v", err)
	}
}
