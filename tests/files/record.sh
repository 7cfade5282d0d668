#!/usr/bin/env bash
# Records models as Paddle writes them: record.sh zoo|single_ops PYTHON_WITH_2.6.2 PYTHON_WITH_3.3.1
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
for version in 2 3; do
  folder=$(mktemp -d)
  "${!version}" "$here/$1.py" write "$folder"
  tar cJf "$here/programs/v$version/$1.tar.xz" --owner=0 --group=0 -C "$folder" .
  rm -r "$folder"
done
