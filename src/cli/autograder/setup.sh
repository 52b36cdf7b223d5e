#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder. It installs nothing.
set -euo pipefail
cd "$(dirname "$0")"

chmod +x gridplay
if ! ./gridplay --version; then
  echo "gridplay does not start on this base image. Choose a newer one, or build gridplay on this one." >&2
  exit 1
fi
