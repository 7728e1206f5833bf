package kattis

import (
	"bytes"
	"errors"

	"gopkg.in/yaml.v3"
)

// spec is problems/<id>.yaml, as it is written.
type spec struct {
	Format       int                    `yaml:"format"`
	Title        string                 `yaml:"title"`
	Source       string                 `yaml:"source,omitempty"`
	Limits       specLimits             `yaml:"limits,flow"`
	Languages    []string               `yaml:"languages,flow,omitempty"`
	Statement    string                 `yaml:"statement,omitempty"`
	Translations map[string]translation `yaml:"translations,omitempty"`
	RawInput     bool                   `yaml:"raw_input"`
	Compare      string                 `yaml:"compare,omitempty"`
	Checker      *program               `yaml:"checker,omitempty"`
	Interactor   *program               `yaml:"interactor,omitempty"`
	Validators   []*program             `yaml:"validators,omitempty"`
	Modules      []string               `yaml:"modules,omitempty"`
	Files        map[string]*fileRef    `yaml:"files,omitempty"`
	Scoring      string                 `yaml:"scoring"`
	Groups       []*group               `yaml:"groups,omitempty"`
	Samples      []*testCase            `yaml:"samples,omitempty"`
	Hidden       []*testCase            `yaml:"hidden,omitempty"`
}

type specLimits struct {
	Time   string `yaml:"time,omitempty"`
	Memory string `yaml:"memory"`
	Output string `yaml:"output"`
	Source string `yaml:"source"`
}

type translation struct {
	Title     string `yaml:"title,omitempty"`
	Statement string `yaml:"statement,omitempty"`
}

type program struct {
	Program  string   `yaml:"program"`
	Language string   `yaml:"language,omitempty"`
	Scripts  bool     `yaml:"scripts,omitempty"`
	OutOf    *float64 `yaml:"out_of,omitempty"`
	Time     string   `yaml:"time,omitempty"`
	Memory   string   `yaml:"memory,omitempty"`
}

type fileRef struct {
	File string `yaml:"file"`
}

type group struct {
	Name         string   `yaml:"name"`
	Points       float64  `yaml:"points"`
	Scoring      string   `yaml:"scoring,omitempty"`
	Requires     []string `yaml:"requires,flow,omitempty"`
	AllMustPass  bool     `yaml:"all_must_pass,omitempty"`
	OutOf        float64  `yaml:"out_of,omitempty"`
	DefaultScore *float64 `yaml:"default_score,omitempty"`
}

// testCase goes by its path under data/, less the suffix.
type testCase struct {
	Name          string              `yaml:"name"`
	Group         string              `yaml:"group,omitempty"`
	Input         *fileRef            `yaml:"input,flow"`
	Output        *fileRef            `yaml:"output,flow,omitempty"`
	Argv          []string            `yaml:"argv,flow,omitempty"`
	Files         map[string]*fileRef `yaml:"files,omitempty"`
	CheckerArgs   []string            `yaml:"checker_args,flow,omitempty"`
	ValidatorArgs [][]string          `yaml:"validator_args,flow,omitempty"`
	Feedback      string              `yaml:"feedback,omitempty"`
}

func encodeYAML(v any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := yaml.NewEncoder(&buffer)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(v), encoder.Close())
	return buffer.Bytes(), err
}
