#!/bin/sh
# Unpacks Debian's QEMU, and the packages that it needs and this machine lacks, in the folder $1.
# Installing would need root, and can make apt remove a newer qemu-utils. Unpacking does neither.
set -eu

mkdir -p "$1/apt/lists/partial"
cd "$1/apt"
# Package lists of our own: the machine's may be stale or absent, and belong to root.
apt() { LC_ALL=C "$@" -qq -oDir::State::Lists="$PWD/lists" -oDir::Cache="$PWD"; }
apt apt-get update

# Debian 13 moved RISC-V out of qemu-system-misc.
riscv=qemu-system-misc
if apt apt-cache madison qemu-system-riscv | grep -qv backports; then
  riscv=qemu-system-riscv
fi
plan=$(apt apt-get install --simulate --reinstall --no-install-recommends qemu-system-arm $riscv)
# shellcheck disable=SC2046 # Each package is an argument.
apt apt-get download $(echo "$plan" | awk '$1 == "Inst" { print $2 }')

for package in *.deb; do
  dpkg-deb --extract "$package" "$1"
done
rm -r "$1/apt"
