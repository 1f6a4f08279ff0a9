//! The arithmetic against big integers. Every input is seeded or constructed, so a failure repeats.

pub mod secp256k1;
pub mod support;

#[cfg(feature = "bulk")]
mod bulk;
mod comb;
#[cfg(feature = "passkey")]
mod comb_table;
mod compressed;
mod constants;
#[cfg(feature = "passkey")]
mod double_base;
mod ecdsa;
#[cfg(feature = "passkey")]
mod ed25519;
#[cfg(feature = "passkey")]
mod edwards;
mod field;
mod glv;
mod group;
mod hash;
mod inverse;
mod keys;
mod mask;
#[cfg(feature = "passkey")]
mod p256;
#[cfg(feature = "passkey")]
mod passkey_schemes;
mod point;
#[cfg(feature = "protocols")]
mod protocols;
mod public_scalars;
mod recode;
mod reduce_bounds;
#[cfg(feature = "passkey")]
mod rsa;
mod scalar;
mod schnorr;
mod secret_scalar;
#[cfg(feature = "passkey")]
mod subset_table;
mod uint;
mod verifier;
mod wide;
