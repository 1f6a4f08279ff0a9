# shellcheck shell=bash disable=SC2154 # flake.nix sets archives, out and toolchain
# Unpacks Node and its libraries, to run on the toolchain's C and C++ libraries.
mkdir -p "$out/bin" "$out/conda"
for archive in $archives; do
  unzip -p "$archive" 'pkg-*.tar.zst' | zstd --decompress --stdout |
    tar --extract --no-same-owner --directory "$out/conda" --exclude={include,share,node_modules}
done

loader=$toolchain/x86_64-conda-linux-gnu/sysroot/lib64/ld-linux-x86-64.so.2
cat >"$out/bin/node" <<SCRIPT
#!$toolchain/bin/bash
exec $loader --library-path $out/conda/lib:$toolchain/lib $out/conda/bin/node "\$@"
SCRIPT
chmod +x "$out/bin/node"
