package testenv

import (
	"os"
	"path/filepath"
)

// ShellLanguage is a languages.yaml for shell scripts, which need no toolchain and are quick to judge.
const ShellLanguage = `shell:
  suffixes: [.sh]
  build: [sh, -n, "{main}"]
  run: [sh, "{main}"]
  canary: echo ok
`

// WriteTree writes files beneath a folder. Their names are slash-separated paths.
func WriteTree(t interface{ Fatal(...any) }, dir string, files map[string]string) {
	for name, contents := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(contents), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
