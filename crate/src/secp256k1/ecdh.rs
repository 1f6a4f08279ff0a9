//! Diffie–Hellman.

use super::keys::{PublicKey, SecretKey};
use super::mul::comb::Comb;
use crate::hash::sha256;

/// The x of the shared point, as SEC 1 has it; or, `hashed`, the SHA-256 of the compressed point,
/// as libsecp256k1 has it. The order is prime and the key is not zero, so the point is finite.
pub fn shared_secret(comb: &Comb, key: &SecretKey, peer: &PublicKey, hashed: bool) -> [u8; 32] {
    let point = comb.multiply_point(&key.scalar(), peer.point()).to_affine();
    let x = point.x.to_bytes();
    if hashed { sha256(&[&[2 | point.y.is_odd().bit()], &x]) } else { x }
}
