#!/usr/bin/env bash
# Fights and saves must be the same under another Python than that of .venv. The argument is a scratch folder.
set -euo pipefail
scratch=$1
own=$(.venv/bin/python -c 'import sys; print(sys.version_info.minor)')
# sum() of floats changed in 3.12, so the two lie on either side of that.
if [ "$own" = 11 ]; then wanted="3.13 3.12"; else wanted="3.11"; fi

find_python() {
  for version in $wanted; do
    # A name on the PATH may be a pyenv shim that does not run, and a Debian Python may lack venv.
    for python in "python$version" "$(pyenv root 2>/dev/null)/versions/$version".*/bin/python; do
      "$python" -m venv --clear "$scratch/second" >/dev/null 2>&1 && return
    done
  done
  if ! command -v micromamba >/dev/null; then
    echo "This check needs Python ${wanted%% *} as well, or micromamba to install it." >&2
    exit 1
  fi
  micromamba create -q -y -p "$scratch/conda" -c conda-forge "python=${wanted%% *}"
  "$scratch/conda/bin/python" -m venv --clear "$scratch/second"
}
find_python

first=.venv/bin/python second=$scratch/second/bin/python
"$second" -m pip install -q -e . pytest hypothesis
"$second" -m pytest -q tests/playthroughs
"$first" .ci/saves.py write "$scratch/by-first" >"$scratch/first.txt"
"$second" .ci/saves.py write "$scratch/by-second" >"$scratch/second.txt"
diff "$scratch/first.txt" "$scratch/second.txt"
"$first" .ci/saves.py verify "$scratch/by-second"
"$second" .ci/saves.py verify "$scratch/by-first"
echo "$("$first" -V) and $("$second" -V) play the same fights, and verify each other's saves."
