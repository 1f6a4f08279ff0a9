//! The boundary with JavaScript: one file for each binary, and the runtime that they share.

#[cfg(any(feature = "bulk", feature = "passkey", feature = "protocols"))]
mod handles;
mod runtime;
#[cfg(any(feature = "protocols", feature = "secp256k1"))]
mod secrets;
#[cfg(feature = "secp256k1")]
mod size_classes;

#[cfg(feature = "bulk")]
mod bulk;
#[cfg(feature = "passkey")]
mod passkey;
#[cfg(feature = "protocols")]
mod protocols;
#[cfg(feature = "secp256k1")]
mod secp256k1;
