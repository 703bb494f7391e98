//! The last step of output: MCCP2, which makes all that follows its marker one zlib stream.

use super::deflate::Deflater;
use super::{option, subnegotiate};
use crate::net::USUAL_ANSWER;

/// The bytes on their way to one client.
#[derive(Debug, Default)]
pub struct Wire {
    /// The bytes that have not been through compression yet.
    pub pending: Vec<u8>,
    /// The bytes as they are to be sent.
    ready: Vec<u8>,
    deflater: Option<Deflater>,
}

impl Wire {
    /// Makes room for a usual answer at one go. An idle client keeps no buffer, and growing one by steps is slow.
    pub fn expect_output(&mut self) {
        if self.pending.capacity() == 0 {
            self.pending.reserve(USUAL_ANSWER);
        }
    }

    /// Bytes for the client, which the caller takes from the front.
    pub fn flush(&mut self) -> &mut Vec<u8> {
        if let Some(deflater) = &mut self.deflater
            && !self.pending.is_empty()
        {
            let pending = std::mem::take(&mut self.pending);
            self.ready.reserve(pending.len());
            deflater.write(&pending, &mut self.ready);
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
        if is_on && self.deflater.is_none() {
            subnegotiate(option::MCCP2, &[], self.flush());
            self.deflater = Some(Deflater::start(&mut self.ready));
        } else if !is_on {
            self.flush();
            if let Some(deflater) = self.deflater.take() {
                deflater.finish(&mut self.ready);
            }
        }
    }
}
