#!/usr/bin/env bash
# Installs the committed project outside the checkout, from a wheel and from a git URL, and runs
# the main job with each. Usage: check_install.sh [FRAMES]. Without FRAMES it films a dish.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
frames=${1:+$(realpath "$1")}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
git clone --quiet "$project" clone
venv/bin/pip wheel --quiet --no-deps --wheel-dir wheels ./clone
rm -rf clone
wheel=$(echo wheels/*.whl)
bytes=$(stat --format %s "$wheel")
echo "$wheel has $bytes bytes"
[ "$bytes" -le 20000000 ]

run=0
for source in "$wheel" "git+file://$project"; do
  run=$((run + 1))
  venv/bin/pip install --quiet "$source"
  if [ -z "$frames" ]; then
    venv/bin/edgecount demo --wells 1 --keep dish
    frames=dish/frames
  fi
  venv/bin/edgecount watch "$frames" --once --interval 15 --db "run$run.db"
  venv/bin/edgecount export --db "run$run.db" --format csv | tee "run$run.csv"
  for format in html pdf xlsx; do
    venv/bin/edgecount export --db "run$run.db" --out "report.$format"
  done
  venv/bin/pip uninstall --quiet --yes edgecount
done
[ "$(wc -l < run1.csv)" -gt 1 ]
cmp run1.csv run2.csv
