# The site is built from the runs that are recorded in the repository, so it needs no ROCm.
version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.12"
  # The group `build` of tools/env/packages.txt, and Doxygen.
  apt_packages:
    - g++
    - cmake
    - ninja-build
    - ccache
    - pkgconf
    - git
    - doctest-dev
    - libcli11-dev
    - libtomlplusplus-dev
    - nlohmann-json3-dev
    - libre2-dev
    - libmd-dev
    - zlib1g-dev
    - libzstd-dev
    - python3
    - libarchive-dev
    - libcmark-gfm-dev
    - libcmark-gfm-extensions-dev
    - doxygen

python:
  install:
    - requirements: docs/requirements.txt
    - path: .

sphinx:
  configuration: conf.py
