// Package problems embeds the specs of the bundled course.
package problems

import "embed"

// Files is this folder.
//
//go:embed *.yaml
var Files embed.FS
