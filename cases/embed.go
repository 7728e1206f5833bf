// Package cases embeds the hidden cases of the bundled course.
package cases

import "embed"

// Files is this folder.
//
//go:embed */*
var Files embed.FS
