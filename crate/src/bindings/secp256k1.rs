//! The exports of secp256k1.wasm. Each is safe with any bytes, and answers `None` or `false` to
//! invalid ones. The first group takes secrets, and runs under `wiping`.

use super::runtime::Global;
use crate::hash;
use crate::math::ecdsa::parse_scalars_vartime;
use crate::secp256k1::Secp256k1;
use crate::secp256k1::ecdh::shared_secret;
use crate::secp256k1::ecdsa::{self, Signature};
use crate::secp256k1::keys::{PublicKey, SecretKey};
use crate::secp256k1::mul::{comb::Comb, public_scalars::Straus};
use crate::secp256k1::scalar::Scalar;
use crate::secp256k1::schnorr::{self, Claim, Tags};
use crate::secp256k1::tweak::Tweak;
use alloc::vec::Vec;
use core::cell::{Cell, LazyCell, Ref, RefCell};
use core::hint::black_box;
use wasm_bindgen::prelude::wasm_bindgen;

static COMB: Global<RefCell<Comb>> = Global(RefCell::new(Comb::EMPTY));
static COMB_CALLS: Global<Cell<u32>> = Global(Cell::new(0));
static STRAUS: Global<LazyCell<Straus>> = Global(LazyCell::new(Straus::default));
static TAGS: Global<LazyCell<Tags>> = Global(LazyCell::new(Tags::default));

/// The comb's table repays its building after about this many calls. A program that makes fewer
/// starts sooner without it.
const CALLS_WITHOUT_TABLE: u32 = 8;

#[inline(never)]
fn comb() -> Ref<'static, Comb> {
    if COMB_CALLS.replace(COMB_CALLS.get().saturating_add(1)) == CALLS_WITHOUT_TABLE {
        COMB.borrow_mut().build_table();
    }
    COMB.borrow()
}

/// More than the deepest job uses. The constant-time check fails if a secret is left below it.
const WIPED_STACK: usize = 8192;

/// Runs a job in a stack frame of its own, then zeroes that frame and all below it.
#[inline(always)]
fn wiping<T>(job: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn run<T>(job: impl FnOnce() -> T) -> T {
        job()
    }
    let result = run(job);
    wipe_stack();
    result
}

/// Any table is built before the job starts. A value that is moved into a static takes its padding
/// along from the stack, where the job's secrets lie.
#[inline(always)]
fn wiping_with_comb<T>(job: impl FnOnce(&Comb) -> T) -> T {
    let comb = comb();
    wiping(|| job(&comb))
}

#[inline(never)]
fn wipe_stack() {
    black_box(&mut [0u8; WIPED_STACK]);
}

#[inline(never)]
fn output(bytes: &[u8]) -> Option<Vec<u8>> {
    Some(bytes.to_vec())
}

/// With `any_key`, a key of zero or of n and above is reduced, as the native addon does.
#[inline(never)]
fn key_scalar(key: &[u8], any_key: bool) -> Option<Scalar> {
    Some(if any_key {
        Scalar::reduce(key.try_into().ok()?)
    } else {
        SecretKey::parse(key)?.scalar()
    })
}

#[wasm_bindgen]
pub fn sha256(message: &[u8]) -> Vec<u8> {
    wiping(|| hash::sha256(&[message]).to_vec())
}

#[wasm_bindgen]
pub fn blind(seed: &[u8]) {
    wiping(|| COMB.borrow_mut().blind(seed));
}

#[wasm_bindgen]
pub fn secret_key_is_valid(key: &[u8]) -> bool {
    wiping(|| SecretKey::parse(key).is_some())
}

#[wasm_bindgen]
pub fn tweak_is_valid(tweak: &[u8]) -> bool {
    wiping(|| Tweak::parse(tweak).is_some())
}

#[wasm_bindgen]
pub fn secret_key_from_seed(seed: &[u8]) -> Option<Vec<u8>> {
    wiping(|| output(&SecretKey::from_seed(seed)?.to_bytes()))
}

#[wasm_bindgen]
pub fn secret_key_negate(key: &[u8], any_key: bool) -> Option<Vec<u8>> {
    wiping(|| output(&(-key_scalar(key, any_key)?).to_bytes()))
}

#[wasm_bindgen]
pub fn secret_key_tweak_add(key: &[u8], tweak: &[u8], any_key: bool) -> Option<Vec<u8>> {
    wiping(|| output(&Tweak::parse(tweak)?.add_to_secret(key_scalar(key, any_key)?)?.to_bytes()))
}

#[wasm_bindgen]
pub fn secret_key_tweak_sub(key: &[u8], tweak: &[u8]) -> Option<Vec<u8>> {
    wiping(|| {
        let key = SecretKey::parse(key)?;
        output(&Tweak::parse(tweak)?.negate().add_to_secret(key.scalar())?.to_bytes())
    })
}

#[wasm_bindgen]
pub fn secret_key_tweak_mul(key: &[u8], tweak: &[u8]) -> Option<Vec<u8>> {
    wiping(|| output(&Tweak::parse(tweak)?.multiply_secret(&SecretKey::parse(key)?)?.to_bytes()))
}

#[wasm_bindgen]
pub fn schnorr_tweak_secret_key(key: &[u8], tweak: &[u8]) -> Option<Vec<u8>> {
    wiping_with_comb(|comb| {
        let (key, _) = SecretKey::parse(key)?.with_even_y(comb);
        output(&Tweak::parse(tweak)?.add_to_secret(key.scalar())?.to_bytes())
    })
}

#[wasm_bindgen]
pub fn public_key_create(key: &[u8], compressed: bool) -> Option<Vec<u8>> {
    wiping_with_comb(|comb| Some(SecretKey::parse(key)?.public_key(comb).encode(compressed)))
}

#[wasm_bindgen]
pub fn public_key_tweak_add(key: &[u8], tweak: &[u8], compressed: bool) -> Option<Vec<u8>> {
    wiping_with_comb(|comb| {
        let key = PublicKey::parse_vartime(key)?;
        Some(Tweak::parse(tweak)?.add_to_public(&key, comb)?.encode(compressed))
    })
}

#[wasm_bindgen]
pub fn public_key_tweak_mul(key: &[u8], tweak: &[u8], compressed: bool) -> Option<Vec<u8>> {
    wiping(|| {
        let key = PublicKey::parse_vartime(key)?;
        Some(Tweak::parse(tweak)?.multiply_public(&key)?.encode(compressed))
    })
}

#[wasm_bindgen]
pub fn ecdh(peer: &[u8], key: &[u8], hashed: bool) -> Option<Vec<u8>> {
    wiping(|| {
        output(&shared_secret(&SecretKey::parse(key)?, &PublicKey::parse_vartime(peer)?, hashed))
    })
}

#[wasm_bindgen]
pub fn ecdsa_sign(digest: &[u8], key: &[u8], extra: &[u8], low_s: bool) -> Option<Vec<u8>> {
    wiping_with_comb(|comb| {
        let (digest, key) = (digest.try_into().ok()?, SecretKey::parse(key)?);
        output(&ecdsa::sign(comb, digest, &key, extra, low_s))
    })
}

#[wasm_bindgen]
pub fn ecdsa_sign_with_nonce(digest: &[u8], key: &[u8], nonce: &[u8]) -> Option<Vec<u8>> {
    wiping_with_comb(|comb| {
        let (digest, nonce) = (digest.try_into().ok()?, nonce.try_into().ok()?);
        output(&ecdsa::sign_with_nonce(comb, digest, &SecretKey::parse(key)?, nonce, true)?)
    })
}

#[wasm_bindgen]
pub fn schnorr_sign(message: &[u8], key: &[u8], aux: &[u8]) -> Option<Vec<u8>> {
    // Built before the job, for the same reason as the comb.
    let tags = LazyCell::force(&TAGS);
    wiping_with_comb(|comb| {
        let (key, aux) = (SecretKey::parse(key)?, aux.try_into().ok()?);
        output(schnorr::sign(comb, tags, message, &key, aux)?.as_flattened())
    })
}

// From here on, everything is public.

#[wasm_bindgen]
pub fn public_key_convert(key: &[u8], compressed: bool) -> Option<Vec<u8>> {
    Some(PublicKey::parse_vartime(key)?.encode(compressed))
}

#[wasm_bindgen]
pub fn public_key_negate(key: &[u8], compressed: bool) -> Option<Vec<u8>> {
    Some(PublicKey::parse_vartime(key)?.negate().encode(compressed))
}

/// `keys` are uncompressed, end to end.
#[wasm_bindgen]
pub fn public_key_combine(keys: &[u8], compressed: bool) -> Option<Vec<u8>> {
    Some(PublicKey::combine_vartime(keys.chunks(65))?.encode(compressed))
}

#[wasm_bindgen]
pub fn ecdsa_verify(signature: &[u8], digest: &[u8], key: &[u8], low_s: bool) -> bool {
    let verify = || {
        let (signature, digest) = (Signature::parse_vartime(signature, low_s)?, digest.try_into());
        Some(ecdsa::verify_vartime(
            &STRAUS,
            &signature,
            digest.ok()?,
            &PublicKey::parse_vartime(key)?,
        ))
    };
    verify() == Some(true)
}

#[wasm_bindgen]
pub fn ecdsa_recover(
    signature: &[u8],
    id: u32,
    digest: &[u8],
    compressed: bool,
) -> Option<Vec<u8>> {
    let (signature, digest) =
        (Signature::parse_vartime(signature, false)?, digest.try_into().ok()?);
    Some(ecdsa::recover_vartime(&STRAUS, &signature, id, digest)?.encode(compressed))
}

/// 1 for a wrong length, or an r or s of n and above. Else 2 if r or s is zero, plus 4 for high S.
#[wasm_bindgen]
pub fn signature_flaws(signature: &[u8]) -> u32 {
    parse_scalars_vartime::<Secp256k1>(signature).map_or(1, |[r, s]| {
        u32::from((r.is_zero() | s.is_zero()).bit() << 1 | s.is_high().bit() << 2)
    })
}

#[wasm_bindgen]
pub fn signature_normalize(signature: &[u8]) -> Option<Vec<u8>> {
    let [r, s] = parse_scalars_vartime::<Secp256k1>(signature)?;
    output([r.to_bytes(), s.negate_if(s.is_high()).to_bytes()].as_flattened())
}

#[wasm_bindgen]
pub fn schnorr_verify(signature: &[u8], message: &[u8], key: &[u8]) -> bool {
    PublicKey::parse_x_only_vartime(key).is_some_and(|point| {
        Claim::parse_vartime(&TAGS, signature, message, key)
            .is_some_and(|claim| claim.holds_vartime(&STRAUS, &point))
    })
}
