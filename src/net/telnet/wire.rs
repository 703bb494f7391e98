//! The last step of output: MCCP2, which makes all that follows its marker one zlib stream.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{option, subnegotiate};

/// The bytes on their way to one client.
#[derive(Debug, Default)]
pub struct Wire {
    /// The bytes that have not been through compression yet.
    pub pending: Vec<u8>,
    /// The bytes as they are to be sent.
    ready: Vec<u8>,
    encoder: Option<Box<ZlibEncoder<Vec<u8>>>>,
}

impl Wire {
    /// Bytes for the client, which the caller takes from the front.
    pub fn flush(&mut self) -> &mut Vec<u8> {
        if let Some(encoder) = &mut self.encoder
            && !self.pending.is_empty()
        {
            let pending = std::mem::take(&mut self.pending);
            // Writing to memory cannot fail.
            let _ = encoder.write_all(&pending);
            let _ = encoder.flush();
            self.ready.append(encoder.get_mut());
        } else if self.ready.is_empty() {
            // Swapping spares a copy.
            std::mem::swap(&mut self.ready, &mut self.pending);
        } else {
            self.ready.append(&mut self.pending);
        }
        &mut self.ready
    }

    pub fn waiting(&self) -> usize {
        self.pending.len() + self.ready.len()
    }

    pub fn set_compression(&mut self, is_on: bool) {
        if is_on && self.encoder.is_none() {
            subnegotiate(option::MCCP2, &[], self.flush());
            self.encoder = Some(Box::new(ZlibEncoder::new(Vec::new(), Compression::fast())));
        } else if !is_on && self.encoder.is_some() {
            self.flush();
            if let Some(encoder) = self.encoder.take()
                && let Ok(end_of_stream) = encoder.finish()
            {
                self.ready.extend(end_of_stream);
            }
        }
    }
}
