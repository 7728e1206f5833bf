#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
packages=(@PACKAGES@)

if ((${#packages[@]})); then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi
chmod +x "$root/source/judge"

# This fills the build cache, and puts the state of each toolchain in the build's log.
# The machine that builds the image may have another sandbox, so a failure here is not final.
cd "$root/source/course"
JUDGE_CACHE=${JUDGE_CACHE:-$root/cache} ../judge doctor || true
