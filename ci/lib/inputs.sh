# shellcheck shell=bash disable=SC2154 # common.sh sets root and cache
# Pinned inputs. A list has lines of "SHA-256  file name"; the files come through micromamba,
# cargo and npm, and are gathered in one flat folder from which both builders take them.
inputs=$cache/inputs
cargo_home=${CARGO_HOME:-$HOME/.cargo}

# pins NAME...
pins() {
  local name
  for name; do cat "$root/ci/pins/$name.sha256"; done
}

# The list for the crates of some Cargo.lock files.
locked_crates() {
  awk -F'"' '/^name/ { name = $2 } /^version/ { version = $2 }
    /^checksum/ { print $2 "  " name "-" version ".crate" }' "$@"
}

# absent LIST: the names of those not gathered yet.
absent() {
  local file
  while read -r _ file; do [[ -e $inputs/$file ]] || echo "$file"; done <<<"$1"
}

# rust-1.96.0-h53717f1_0.conda -> rust=1.96.0=h53717f1_0
conda_specs() { sed -E 's/^([0-9a-f]{64}  )?(.+)-([^-]+)-([^-]+)\.conda$/\2=\3=\4/'; }

# gather FOLDER FILE...: takes the files from a client's own cache.
gather() {
  local file found
  mkdir -p "$inputs"
  for file in "${@:2}"; do
    found=$(find "$1" -maxdepth 7 -type f -name "$file" -print -quit)
    [[ $found ]] || die "$file was not downloaded to $1"
    ln -f "$found" "$inputs/$file.$BASHPID" 2>/dev/null || cp "$found" "$inputs/$file.$BASHPID"
    mv -f "$inputs/$file.$BASHPID" "$inputs/$file" 2>/dev/null || rm "$inputs/$file.$BASHPID"
  done
}

# check_inputs LIST
check_inputs() {
  local report
  report=$(cd "$inputs" && sha256sum --check --quiet --strict <<<"$1" 2>/dev/null) ||
    die "${report%%: FAILED*} in $inputs does not have its pinned SHA-256, and was not used."
}

# fetch_conda LIST
fetch_conda() {
  local files specs
  mapfile -t files < <(absent "$1")
  if ((${#files[@]})); then
    mapfile -t specs < <(printf '%s\n' "${files[@]}" | conda_specs)
    say "Downloading ${specs[*]%%=*}"
    conda_create "$cache/conda/unused" --download-only --no-deps "${specs[@]}"
    locked conda gather "$cache/conda/pkgs" "${files[@]}"
  fi
  check_inputs "$1"
}

# fetch_crates FOLDER: those of the Cargo.lock in it.
fetch_crates() {
  local list files
  list=$(locked_crates "$1/Cargo.lock")
  mapfile -t files < <(absent "$list")
  if ((${#files[@]})); then
    say "Downloading ${#files[@]} crates"
    cargo fetch --quiet --locked --manifest-path "$1/Cargo.toml" ||
      die "cargo could not fetch the crates of $1/Cargo.lock"
    gather "$cargo_home/registry/cache" "${files[@]}"
  fi
  check_inputs "$list"
}

# The published crate is no dependency of ours, so `cargo fetch` would not bring it.
download_wasm_bindgen() {
  (cd / && cargo info --quiet --registry crates-io "wasm-bindgen-cli@$1" >/dev/null) ||
    die "cargo could not fetch wasm-bindgen-cli $1"
  gather "$cargo_home/registry/cache" "wasm-bindgen-cli-$1.crate"
}

fetch_wasm_bindgen() {
  local list file
  list=$(pins wasm-bindgen)
  file=$(absent "$list")
  [[ ! $file ]] || download_wasm_bindgen "$(basename "${file#wasm-bindgen-cli-}" .crate)"
  check_inputs "$list"
  fetch_crates "$root/ci/wasm-bindgen"
}

# download_npm FILE: scope+name-1.2.3.tgz is the archive of @scope/name@1.2.3.
download_npm() {
  local folder spec
  spec=$(sed -E 's/-([0-9.]+)\.tgz$/@\1/; s/^(.+)\+/@\1\//' <<<"$1")
  folder=$(mktemp -d)
  (cd "$folder" && npm pack --silent --ignore-scripts "$spec" >/dev/null) ||
    die "npm could not fetch $spec"
  [[ -e $folder/$1 ]] || mv "$folder"/*.tgz "$folder/$1"
  gather "$folder" "$1"
  rm -r "$folder"
}

# fetch_npm LIST
fetch_npm() {
  local file
  for file in $(absent "$1"); do download_npm "$file"; done
  check_inputs "$1"
}

# input_paths ARRAY LIST: fills ARRAY with the gathered files' paths.
input_paths() {
  local -n paths=$1
  mapfile -t paths < <(cut -c67- <<<"$2")
  paths=("${paths[@]/#/"$inputs/"}")
}
