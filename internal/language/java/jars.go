package java

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/judge/judge/internal/language"
)

// jarsOption starts the list of jars that the driver compiles and runs a submission with.
const jarsOption = "-Djudge.jars="

// jar is a library that a course supplies.
type jar struct {
	language.File
	entries map[string]bool
}

func isJar(f language.File) bool { return strings.EqualFold(path.Ext(f.Name), ".jar") }

// openJars returns the jars among some files. A damaged one is an error here, since it would otherwise pass for a
// student's compile error.
func openJars(files []language.File) ([]jar, error) {
	var jars []jar
	for _, file := range files {
		if !isJar(file) {
			continue
		}
		archive, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
		if err != nil {
			return nil, fmt.Errorf("the problem's %s is not a jar, or is damaged; download it again", file.Name)
		}
		entries := map[string]bool{}
		for _, entry := range archive.File {
			entries[entry.Name] = true
		}
		jars = append(jars, jar{file, entries})
	}
	return jars, nil
}

// addJars stores the jars among some files in a plan, and returns the paths that commands find them at.
func addJars(plan *language.Plan, files []language.File) (paths []string) {
	for _, file := range files {
		if !isJar(file) {
			continue
		}
		// The course's name for it could have a colon, which would split a class path.
		stored := fmt.Sprintf("judge_library_%d_.jar", len(plan.Files))
		plan.Files[stored] = file.Data
		plan.Names[stored] = file.Name
		paths = append(paths, "{program}/"+stored)
	}
	return paths
}

func classPath(paths []string) string { return strings.Join(paths, ":") }
