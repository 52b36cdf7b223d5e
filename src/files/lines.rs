//! Reads a stream a line at a time, never holding more than a given number of bytes.

use std::io::{self, BufRead, BufReader, Read};

pub struct LineReader<R> {
    stream: BufReader<R>,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(stream: R) -> Self {
        Self {
            stream: BufReader::with_capacity(1 << 16, stream),
            after_cr: false,
        }
    }

    /// Whether the next read may have to wait for more input.
    pub fn may_wait(&self) -> bool {
        let buffered = self.stream.buffer();
        let unread = if self.after_cr {
            buffered.strip_prefix(b"\n").unwrap_or(buffered)
        } else {
            buffered
        };
        memchr::memchr2(b'\n', b'\r', unread).is_none()
    }

    /// Appends the next line, without its line end, to `line`, stopping early once `line` is longer
    /// than `max_length`. Returns how many line-end bytes were skipped, or `None` at the end of the
    /// stream.
    pub fn read(&mut self, line: &mut Vec<u8>, max_length: usize) -> io::Result<Option<usize>> {
        let before = line.len();
        let mut skipped = 0;
        while line.len() <= max_length {
            let buffered = match self.stream.fill_buf() {
                Ok([]) => return Ok((line.len() > before).then_some(skipped)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffered => buffered?,
            };
            if std::mem::take(&mut self.after_cr) && buffered[0] == b'\n' {
                self.stream.consume(1);
                skipped += 1;
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffered);
            let length = end.unwrap_or(buffered.len());
            line.extend_from_slice(&buffered[..length]);
            self.after_cr = buffered.get(length) == Some(&b'\r');
            self.stream.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(skipped + 1));
            }
        }
        Ok(Some(skipped))
    }
}
