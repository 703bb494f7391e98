//! A zlib stream that is small enough to keep for every client.
//!
//! The libraries keep from 150 to 400 KiB for a stream, whatever its window, and that was most of a full server's
//! memory. A MUD sends short messages that mostly repeat the last few screens, so this keeps only those, and writes
//! with the fixed codes of RFC 1951. A window shared between clients would let one probe what another has been sent.

use adler2::Adler32;

/// How much of what was sent is kept, at least. Up to half as much again gathers between two trimmings.
const WINDOW: usize = 8 * 1024;
const MOST_KEPT: usize = WINDOW + WINDOW / 2;
/// The deflate method with the largest window, which every client takes, and the check bits for that.
const HEADER: [u8; 2] = [0x78, 0x01];
const SLOT_BITS: u32 = 11;
/// A repeat is looked up by so many bytes, and so is never shorter.
const SHORTEST_REPEAT: usize = 4;
const LONGEST_REPEAT: usize = 258;
const END_OF_BLOCK: usize = 256;

// Each block starts with three bits. The lowest marks the last block, and the others give its type.
const FIXED_BLOCK: u32 = 0b010;
const LAST_FIXED_BLOCK: u32 = 0b011;
const STORED_BLOCK: u32 = 0b000;

/// The compressing end of one stream.
#[derive(Debug)]
pub struct Deflater {
    /// The latest bytes of the stream, before compression.
    recent: Vec<u8>,
    /// Where in `recent` some bytes with each hash were last seen. It is only a hint, and is checked before use.
    slots: Box<[u16]>,
    checksum: Adler32,
}

impl Deflater {
    pub fn start(out: &mut Vec<u8>) -> Deflater {
        out.extend(HEADER);
        let slots = vec![0; 1 << SLOT_BITS].into();
        Deflater { recent: Vec::with_capacity(MOST_KEPT), slots, checksum: Adler32::new() }
    }

    /// Compresses the bytes, and flushes, so that the client can show them all at once.
    pub fn write(&mut self, bytes: &[u8], out: &mut Vec<u8>) {
        self.checksum.write_slice(bytes);
        let mut bits = Bits::new(out);
        bits.put(FIXED_BLOCK, 3);
        for piece in bytes.chunks(MOST_KEPT - WINDOW) {
            if self.recent.len() + piece.len() > MOST_KEPT {
                self.trim();
            }
            self.encode(piece, &mut bits);
        }
        bits.put_symbol(END_OF_BLOCK);
        // An empty stored block is the usual flush. Its length, and the complement of that, start on a whole byte.
        bits.put(STORED_BLOCK, 3);
        bits.finish();
        out.extend([0, 0, 0xff, 0xff]);
    }

    pub fn finish(self, out: &mut Vec<u8>) {
        let mut bits = Bits::new(out);
        bits.put(LAST_FIXED_BLOCK, 3);
        bits.put_symbol(END_OF_BLOCK);
        bits.finish();
        out.extend(self.checksum.checksum().to_be_bytes());
    }

    fn trim(&mut self) {
        let dropped = self.recent.len() - WINDOW;
        self.recent.drain(..dropped);
        for slot in &mut self.slots {
            *slot = slot.saturating_sub(dropped as u16);
        }
    }

    fn encode(&mut self, piece: &[u8], bits: &mut Bits) {
        let mut at = self.recent.len();
        self.recent.extend(piece);
        while at < self.recent.len() {
            if let Some(Repeat { length, distance }) = self.repeat_at(at) {
                bits.put_length(length);
                bits.put_distance(distance);
                at += length;
            } else {
                bits.put_symbol(self.recent[at].into());
                at += 1;
            }
        }
    }

    /// Looks for an earlier copy of what starts at that place, and notes the place for later.
    fn repeat_at(&mut self, at: usize) -> Option<Repeat> {
        let ahead = &self.recent[at..];
        let slot = &mut self.slots[slot_of(*ahead.first_chunk()?)];
        let earlier = usize::from(std::mem::replace(slot, at as u16));
        let pairs = self.recent[earlier..].iter().zip(ahead).take(LONGEST_REPEAT);
        let length = pairs.take_while(|(old, new)| old == new).count();
        if earlier < at && length >= SHORTEST_REPEAT { Some(Repeat { length, distance: at - earlier }) } else { None }
    }
}

/// So many bytes are the same as those that lie so far back.
struct Repeat {
    length: usize,
    distance: usize,
}

/// Multiplying by the golden ratio spreads all four bytes into the highest bits.
fn slot_of(bytes: [u8; SHORTEST_REPEAT]) -> usize {
    (u32::from_le_bytes(bytes).wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize
}

/// Packs bits into bytes, lowest first.
struct Bits<'a> {
    out: &'a mut Vec<u8>,
    waiting: u32,
    count: u32,
}

impl Bits<'_> {
    fn new(out: &mut Vec<u8>) -> Bits<'_> {
        Bits { out, waiting: 0, count: 0 }
    }

    fn put(&mut self, value: u32, count: u32) {
        self.waiting |= value << self.count;
        self.count += count;
        while self.count >= 8 {
            self.out.push(self.waiting as u8);
            self.waiting >>= 8;
            self.count -= 8;
        }
    }

    /// Unlike a number, a Huffman code starts with its highest bit.
    fn put_code(&mut self, code: usize, count: u32) {
        self.put((code as u32).reverse_bits() >> (32 - count), count);
    }

    /// Writes a byte, the end of a block or the class of a length, in the fixed code.
    fn put_symbol(&mut self, symbol: usize) {
        match symbol {
            0..144 => self.put_code(0b0011_0000 + symbol, 8),
            144..256 => self.put_code(0b1_1001_0000 + symbol - 144, 9),
            256..280 => self.put_code(symbol - 256, 7),
            _ => self.put_code(0b1100_0000 + symbol - 280, 8),
        }
    }

    /// Lengths count from 3, and have four classes each time that they double. The longest has a class to itself.
    fn put_length(&mut self, length: usize) {
        if length == LONGEST_REPEAT {
            return self.put_symbol(285);
        }
        let class = Class::of(length - 3, 4);
        self.put_symbol(END_OF_BLOCK + 1 + class.number);
        self.put(class.offset, class.offset_bits);
    }

    /// Distances count from 1, and have two classes each time that they double.
    fn put_distance(&mut self, distance: usize) {
        let class = Class::of(distance - 1, 2);
        self.put_code(class.number, 5);
        self.put(class.offset, class.offset_bits);
    }

    /// Fills the last byte with zeros.
    fn finish(self) {
        if self.count > 0 {
            self.out.push(self.waiting as u8);
        }
    }
}

/// Deflate writes a length or a distance as the class that it falls in, and its offset within that class.
struct Class {
    number: usize,
    offset: u32,
    offset_bits: u32,
}

impl Class {
    fn of(value: usize, classes_a_doubling: usize) -> Class {
        let offset_bits = (value / classes_a_doubling).max(1).ilog2();
        let number = offset_bits as usize * classes_a_doubling + (value >> offset_bits);
        Class { number, offset: value as u32 % (1 << offset_bits), offset_bits }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use proptest::prelude::*;

    use super::*;

    /// A library must be able to read each message as soon as it has been written, and then the whole stream.
    fn compressed(messages: &[Vec<u8>]) -> Vec<u8> {
        let mut stream = Vec::new();
        let mut deflater = Deflater::start(&mut stream);
        let mut client = flate2::write::ZlibDecoder::new(Vec::new());
        let mut sent = 0;
        for message in messages {
            deflater.write(message, &mut stream);
            client.write_all(&stream[sent..]).unwrap();
            client.flush().unwrap();
            sent = stream.len();
            assert!(std::mem::take(client.get_mut()) == *message);
            assert_eq!(deflater.recent.capacity(), MOST_KEPT);
        }
        deflater.finish(&mut stream);
        let mut rest = &stream[..];
        let mut whole = Vec::new();
        flate2::bufread::ZlibDecoder::new(&mut rest).read_to_end(&mut whole).unwrap();
        assert!(whole == messages.concat() && rest.is_empty());
        stream
    }

    #[test]
    fn a_repeat_of_any_length_comes_through_from_any_distance() {
        let noise: Vec<u8> = (0..WINDOW as u32).map(|index| crc32fast::hash(&index.to_le_bytes()) as u8).collect();
        for length in 1..=300 {
            compressed(&[noise[..length].to_vec(), noise[..length].to_vec()]);
        }
        for distance in (1..64).chain((64..WINDOW).step_by(61)) {
            compressed(&[noise[..distance].repeat(3)]);
        }
    }

    #[test]
    fn a_screen_that_was_seen_lately_costs_next_to_nothing() {
        let text = include_bytes!("../../../areas/ebbmarket.toml");
        let mut screens: Vec<Vec<u8>> = text.chunks(600).take(40).map(Vec::from).collect();
        let without = compressed(&screens).len();
        assert!(without < 40 * 600 * 2 / 3, "{without}");
        screens.push(screens[37].clone());
        let added = compressed(&screens).len() - without;
        assert!(added < 100, "{added}");
    }

    fn message() -> impl Strategy<Value = Vec<u8>> {
        let any_bytes = prop::collection::vec(any::<u8>(), 0..300);
        let few_letters = prop::collection::vec(b'a'..b'd', 0..3000);
        let repeated = (any_bytes.clone(), 0..100usize).prop_map(|(bytes, times)| bytes.repeat(times));
        prop_oneof![any_bytes, few_letters, repeated]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_messages_come_through(messages in prop::collection::vec(message(), 0..12)) {
            compressed(&messages);
        }
    }
}
