#!/usr/bin/env bash
# Records the models of zoo.py as Paddle writes them: record.sh PYTHON_WITH_2.6.2 PYTHON_WITH_3.3.1
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
for version in 2 3; do
  folder=$(mktemp -d)
  "$1" "$here/zoo.py" write "$folder"
  tar cJf "$here/programs/v$version/zoo.tar.xz" --owner=0 --group=0 -C "$folder" .
  rm -r "$folder"
  shift
done
