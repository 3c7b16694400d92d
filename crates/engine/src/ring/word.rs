//! Finding the n-th set bit of a word.

use fearless_simd::Simd;

/// `word` with only its set bit number `rank` kept, counting from the lowest. That bit must exist.
#[inline(always)]
pub fn nth_set_bit<S: Simd>(simd: S, word: u64, rank: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return deposit(avx2, 1 << rank, word);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = simd;
    by_bytes(word, rank)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn deposit(avx2: Avx2, bits: u64, mask: u64) -> u64 {
        std::arch::x86_64::_pdep_u64(bits, mask)
    }
);

/// Finds the byte from running counts, kept one a byte in a single word, then the bit within it.
#[inline(always)]
fn by_bytes(word: u64, rank: u32) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    const HIGHS: u64 = ONES << 7;
    let counts = u64::from_le_bytes(word.to_le_bytes().map(|byte| byte.count_ones() as u8));
    let running = counts.wrapping_mul(ONES);
    let past_rank = !(((u64::from(rank) * ONES) | HIGHS) - running) & HIGHS;
    let shift = past_rank.trailing_zeros() & !7;
    let before = ((running << 8) >> shift) as u8;
    let rest = (0..rank - u32::from(before)).fold(word >> shift, |bits, _| bits & (bits - 1));
    1 << (shift + rest.trailing_zeros())
}
