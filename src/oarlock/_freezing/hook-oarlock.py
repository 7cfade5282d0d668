"""PyInstaller cannot see the modules that load on first use or under Paddle's names."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# The command line has no part in a frozen program.
hiddenimports = collect_submodules("oarlock", lambda name: not name.startswith("oarlock.cli"))
datas = collect_data_files("oarlock", includes=["**/*.txt", "**/*.cu", "**/*.cuh"])
