package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/judge/judge/docs/schema"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema [spec|cases|languages|assignment|marks]",
		Short: "Print a JSON Schema, for editors to complete and check files",
		Long: `Print the JSON Schema of a spec (the default), of a list of cases in cases/, of
languages.yaml, of an assignment or a contest, or of marks.yaml. An editor with the
YAML language server uses it for a file that starts with a line such as

  # yaml-language-server: $schema=../.judge/spec.schema.json

If cases use the tag !tuple, add "!tuple sequence" to the setting yaml.customTags.`,
		Example: `  judge schema > .judge/spec.schema.json
  judge schema cases > .judge/cases.schema.json`,
		ValidArgs: schema.Kinds(),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("usage: " + command.UseLine())
			}
			kind := "spec"
			if len(args) == 1 {
				kind = args[0]
			}
			data, err := schema.Read(kind)
			if err != nil {
				return err
			}
			_, err = os.Stdout.Write(data)
			return judgeFailed(err)
		},
	}
}
