package python

import (
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/judge/judge/internal/language"
)

//go:embed driver/rules_outline.py
var outlineSource []byte

// PlanOutline returns a build that parses some files, runs none of them, and leaves their outlines in a file of JSON.
func (i interpreter) PlanOutline(files []language.File, output string) (*language.Plan, error) {
	plan := &language.Plan{
		Files:    map[string][]byte{"rules_outline.py": outlineSource},
		Identity: language.Identify(i.Release, i.Executable),
	}
	// The files are stored by number, where no name of the student's can hide a module of the library.
	var names []string
	for n, file := range files {
		plan.Files[fmt.Sprintf("source/%d", n)] = file.Data
		names = append(names, file.Name)
	}
	list, err := json.Marshal(names)
	if err != nil {
		return nil, err
	}
	plan.Files["source/names.json"] = list
	plan.Build = language.Stage{
		Commands: [][]string{{i.Executable, "-I", "-S", "-B", "{program}/rules_outline.py", "out/" + output}},
		Readable: i.Readable,
	}
	if i.Libraries != "" {
		plan.Build.Env = []string{"LD_LIBRARY_PATH=" + i.Libraries}
	}
	return plan, nil
}
