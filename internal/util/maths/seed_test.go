package maths

import "flag"

// Property tests repeat from run to run; -rapid.seed=0 tries new inputs.
func init() { _ = flag.Set("rapid.seed", "1") }
