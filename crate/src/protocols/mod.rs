//! Bitcoin's protocols. Each is a folder on top of `secp256k1`, which does not know of them.

pub mod common;
pub mod ellswift;
pub mod musig2;
pub mod silent_payments;
