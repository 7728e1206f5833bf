// Package reference embeds the reference solutions of the bundled course.
package reference

import "embed"

// Files is this folder.
//
//go:embed */*
var Files embed.FS
