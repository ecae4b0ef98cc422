#!/usr/bin/env bash
# Link the pulink that runs the workflow into the new environment, so jobs run the same code.
set -euo pipefail
ln -s "$PULINK_PACKAGE" "$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/pulink"
