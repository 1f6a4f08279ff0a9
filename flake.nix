{
  description = "The WebAssembly binaries of attested-secp256k1, built from inputs pinned by hash";

  # No inputs, not even nixpkgs: all that enters the sandbox is named in ci/pins and in the two
  # Cargo.lock files. Build with ci/build-nix, which fetches those first (docs/building.md).
  outputs = { self }:
    let
      system = "x86_64-linux";
      inputs = import ./ci/nix/inputs.nix { inherit system; };

      # The seed is just enough to unpack an archive: a loader, bash, unzip, zstd and tar.
      toolchain = derivation {
        name = "toolchain";
        inherit system;
        inherit (inputs) seed;
        archives = inputs.pinned ./ci/pins/compiler.sha256 ++ inputs.pinned ./ci/pins/sandbox.sha256;
        linker = ./ci/nix/native-ld.sh;
        builder = "${inputs.seed}/ld-linux-x86-64.so.2";
        args = [ "--library-path" inputs.seed "${inputs.seed}/bash" ./ci/nix/toolchain.sh ];
      };

      withToolchain = attributes: derivation ({
        inherit system;
        builder = "${toolchain}/bin/bash";
        PATH = "${toolchain}/bin";
        CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER = "native-ld";
      } // attributes);

      # Without `exit 0`, bash hands its process to the last command. That closes stderr just
      # before it ends, and Nix then sometimes kills it.
      step = name: attributes: script: withToolchain (attributes // {
        inherit name;
        args = [ "-euo" "pipefail" "-c" ''
          source ${./ci/nix/require-sandbox.sh}
          source ${./ci/lib/recipe.sh}
          export HOME=$PWD
          ${script}
          exit 0
        '' ];
      });

      wasm-bindgen = step "wasm-bindgen" {
        crates = inputs.cratesOf ./ci/wasm-bindgen/Cargo.lock;
        published = inputs.pinned ./ci/pins/wasm-bindgen.sha256;
      } ''
        use_crates "$PWD/cargo" $crates
        build_wasm_bindgen ${./ci/wasm-bindgen} $published "$PWD/work" $out
      '';
      PATH = "${wasm-bindgen}/bin:${toolchain}/bin";

      withCrate = {
        inherit PATH;
        crates = inputs.cratesOf ./crate/Cargo.lock;
        source = builtins.path {
          name = "crate";
          path = ./crate;
          filter = path: _: dirOf path != toString ./crate
            || builtins.match "Cargo[.]toml|Cargo[.]lock|src" (baseNameOf path) != null;
        };
      };
      unpackCrate = ''
        cp --recursive --no-preserve=mode $source crate
        use_crates "$PWD/cargo" $crates
      '';

      generated = step "generated" (withCrate // { allowedReferences = [ ]; }) ''
        ${unpackCrate}
        for binary in $(binaries_of crate); do
          echo "Building $binary.wasm"
          build_binary "$PWD/crate" $binary "$PWD/work" $out
        done
        list_binaries crate $out
      '';
    in
    {
      packages.${system} = {
        default = generated;
        inherit toolchain wasm-bindgen;
      };

      checks.${system} = {
        sandbox = step "sandbox" { } "touch $out";
        crate-tests = step "crate-tests" withCrate ''
          ${unpackCrate}
          cargo test --frozen --all-features --manifest-path crate/Cargo.toml
          touch $out
        '';
      };

      devShells.${system}.default = withToolchain {
        name = "shell";
        inherit PATH;
        outputs = [ "out" ];
      };
    };
}
