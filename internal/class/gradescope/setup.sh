#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
packages=(@PACKAGES@)
spec=@SPEC@
reference=(@REFERENCE@)

if ((${#packages[@]})); then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi
chmod +x "$root/source/judge"

# This fills the build cache, and puts the state of each toolchain in the build's log.
# The machine that builds the image may have another sandbox, so a failure here is not final.
cd "$root/source/course"
export JUDGE_CACHE=${JUDGE_CACHE:-$root/cache}
../judge doctor || true

# A test that this image's runner names otherwise, or fails, would cost every student its points.
# Status 1 says that the reference was judged, and not accepted.
if ((${#reference[@]})); then
  status=0
  ../judge run "$spec" "${reference[@]}" --jobs 1 --reveal || status=$?
  if ((status == 1)); then
    echo "The reference fails in this image. Install the versions of the runner and the packages that you use." >&2
    exit 1
  fi
fi
