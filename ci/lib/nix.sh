# shellcheck shell=bash disable=SC2154 # common.sh sets root, cache and scratch, inputs.sh sets inputs
# Nix with a store of its own in the cache, which needs neither root nor a daemon.
source "$root/ci/lib/toolchain.sh"
source "$root/ci/lib/source.sh"
store=$cache/nix

configure_nix() {
  need_programs nix=nix-bin
  mkdir -p "$store"
  [[ -e $store/no-flakes.json ]] || echo '{"version":2,"flakes":[]}' >"$store/no-flakes.json"
  unset NIX_REMOTE
  export NIX_CONFIG="experimental-features = nix-command flakes
store = $store
sandbox = true
sandbox-fallback = false
build-users-group =
builders =
substituters =
flake-registry = $store/no-flakes.json
warn-dirty = false"
}

# Sets Nix up, with every input of flake.nix in its store.
use_nix() {
  configure_nix
  once "$store/toolchain-$(fingerprint ci/pins/{compiler,sandbox,seed}.sha256 ci/nix/seed.txt)" store_toolchain
  once "$store/crates-$(fingerprint {crate,ci/wasm-bindgen}/Cargo.lock ci/pins/wasm-bindgen.sha256)" \
    store_crates
  once "$store/node-$(fingerprint ci/pins/{node,npm}.sha256)" store_node
}

# nix_build OUTPUT [OPTION...]: builds that output of flake.nix, and prints its folder.
nix_build() {
  # Given the checkout itself, Nix would leave out the files that git does not track yet.
  copy_source "$scratch/source"
  say "Building in the Nix sandbox"
  "$root/ci/offline" nix build --offline --print-build-logs --out-link "$scratch/result" \
    "path:$scratch/source#$1" "${@:2}" || die "the Nix build failed."
  # The link is to /nix/store, and this store lies under its own root.
  echo "$store$(readlink "$scratch/result")"
}

# store_inputs LIST
store_inputs() {
  local files
  input_paths files "$1"
  nix-store --add-fixed sha256 "${files[@]}" >/dev/null
}

store_toolchain() {
  make_scratch
  fetch_conda "$(pins compiler sandbox)"
  say "Adding the toolchain's archives to the Nix store"
  store_inputs "$(pins compiler sandbox)"
  [[ $(make_seed "$scratch") == "$(pins seed)" ]] ||
    die "the seed does not have the hash in ci/pins/seed.sha256. Change pins with ci/pin."
  nix-store --add-fixed --recursive sha256 "$scratch/seed" >/dev/null
  nix-store --dump "$scratch/seed" >"$inputs/seed.nar"
}

store_crates() {
  use_compiler
  fetch_wasm_bindgen
  fetch_crates "$root/crate"
  store_inputs "$(pins wasm-bindgen && locked_crates "$root"/{crate,ci/wasm-bindgen}/Cargo.lock)"
}

store_node() {
  fetch_conda "$(pins node)"
  fetch_npm "$(pins npm)"
  store_inputs "$(pins node npm)"
}

# make_seed FOLDER: makes FOLDER/seed and prints its pin. Nix has nothing to unpack an archive
# with, so these few files are taken out of the same archives beforehand.
make_seed() {
  local package path archive
  mkdir "$1/seed"
  while read -r package path; do
    archive=$(pins compiler sandbox | cut -c67- | grep -E "^$package(-[^-]+){2}$")
    [[ -e $1/$package ]] || micromamba package extract "$inputs/$archive" "$1/$package" >/dev/null
    install --mode=755 "$1/$package/$path" "$1/seed"
  done <"$root/ci/nix/seed.txt"
  echo "$(nix-hash --type sha256 "$1/seed")  seed"
}
