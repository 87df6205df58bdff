/// Calls `visit` with the row of each set flag in a slice's column, in order.
///
/// It gives what `filter` would, but branches once a set flag rather than once a row.
///
/// ```
/// let mut rows = Vec::new();
/// burgh_frame::for_each_set(&[false, true, true, false], |row| rows.push(row));
/// assert_eq!(rows, [1, 2]);
/// ```
#[inline(always)]
pub fn for_each_set(flags: &[bool], mut visit: impl FnMut(usize)) {
    let (blocks, rest) = flags.as_chunks::<64>();
    for (number, block) in blocks.iter().enumerate() {
        let mut bits = pack(block);
        while bits != 0 {
            visit(number * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
    for (row, &flag) in (blocks.len() * 64..).zip(rest) {
        if flag {
            visit(row);
        }
    }
}

#[inline(always)]
fn pack(block: &[bool; 64]) -> u64 {
    // The product gathers the low bit of each of eight bytes in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut packed = [0; 8];
    for (byte, flags) in packed.iter_mut().zip(block.as_chunks::<8>().0) {
        *byte = (u64::from_le_bytes(flags.map(u8::from)).wrapping_mul(GATHER) >> 56) as u8;
    }
    u64::from_le_bytes(packed)
}
