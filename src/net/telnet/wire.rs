//! The last step of output: MCCP2, which makes all that follows its marker one zlib stream.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{option, subnegotiate};

#[derive(Debug, Default)]
pub struct Wire {
    /// Not yet compressed.
    pub pending: Vec<u8>,
    ready: Vec<u8>,
    encoder: Option<Box<ZlibEncoder<Vec<u8>>>>,
}

impl Wire {
    /// Bytes for the client, which the caller takes from the front.
    pub fn flush(&mut self) -> &mut Vec<u8> {
        match self.encoder.as_mut().filter(|_| !self.pending.is_empty()) {
            Some(encoder) => {
                // Writing to memory cannot fail.
                let _ = encoder.write_all(&std::mem::take(&mut self.pending)).and_then(|()| encoder.flush());
                self.ready.append(encoder.get_mut());
            }
            None if self.ready.is_empty() => std::mem::swap(&mut self.ready, &mut self.pending),
            None => self.ready.append(&mut self.pending),
        }
        &mut self.ready
    }

    pub fn set_compression(&mut self, is_on: bool) {
        if is_on && self.encoder.is_none() {
            subnegotiate(option::MCCP2, &[], self.flush());
            self.encoder = Some(Box::new(ZlibEncoder::new(Vec::new(), Compression::fast())));
        } else if !is_on && self.encoder.is_some() {
            self.flush();
            self.ready.extend(self.encoder.take().and_then(|encoder| encoder.finish().ok()).unwrap_or_default());
        }
    }
}
