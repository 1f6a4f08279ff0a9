# shellcheck shell=bash disable=SC2154 # common.sh sets root
# What signing with a key (ci/attest) and without one (ci/release/sign) have in common.
source "$root/ci/lib/toolchain.sh"
source "$root/ci/lib/source.sh"

version=$(cd "$root" && node --print 'require("./package.json").version')
released=$root/ci/released.sha256
# cosign wants one file named, though the statement covers them all.
main_binary=js/generated/secp256k1.wasm

is_released() { grep --quiet --fixed-strings "  attestations/$version/" "$released"; }

repository_url() { (cd "$root" && node --print 'require("./package.json").repository?.url ?? ""'); }

# write_statement TARBALLS OUT BUILDER-ID
write_statement() {
  pins compiler sandbox wasm-bindgen node npm | node "$root/ci/lib/statement.js" "$@" "$(source_digest)"
}

# quietly COMMAND...: shows what it printed only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || die "this failed: $*"$'\n'"$output"
}

# sign_statement STATEMENT BUNDLE COSIGN-OPTION...
sign_statement() {
  cosign attest-blob --yes --type slsaprovenance1 --statement "$1" --bundle "$2" "${@:3}" \
    "$root/$main_binary" >/dev/null || die "cosign could not sign the statement."
}

# cosign_accepts BUNDLE COSIGN-OPTION...: it signs a statement without looking at the file.
cosign_accepts() {
  quietly cosign verify-blob-attestation --type slsaprovenance1 --bundle "$@" "$root/$main_binary"
}

# verify_accepts TARBALLS VERIFY-OPTION...
verify_accepts() { quietly node "$root/js/cli/main.js" verify "$1"/*.tgz "${@:2}"; }

# signed_source_digest BUNDLE
signed_source_digest() {
  node --print 'JSON.parse(atob(JSON.parse(fs.readFileSync(0)).dsseEnvelope.payload))
    .predicate.buildDefinition.externalParameters.source.digest.sha256' <"$1"
}

# require_attested_source FOLDER: each builder of this version must have built this very source.
require_attested_source() {
  local bundle
  for bundle in "$1"/*/provenance.sigstore.json; do
    [[ -e $bundle ]] || die "version $version has no attestation. Run ci/attest."
    [[ $(signed_source_digest "$bundle") == "$(source_digest)" ]] ||
      die "$bundle is for other source than this checkout's. $(how_to_attest)"
  done
}

how_to_attest() {
  if is_released; then
    echo "Version $version is released: check out its tag, or raise the version in package.json."
  else
    echo "To start version $version's attestations afresh, run ci/attest --replace."
  fi
}
