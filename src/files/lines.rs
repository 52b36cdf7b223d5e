//! Reads a stream a line at a time, never holding more than a given number of bytes.

use std::io::{self, BufRead, BufReader, Read};

pub struct LineReader<R> {
    stream: BufReader<R>,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(stream: R) -> Self {
        Self { stream: BufReader::with_capacity(1 << 16, stream), after_cr: false }
    }

    /// Whether the next read may have to wait for more input.
    pub fn may_wait(&self) -> bool {
        let buffered = self.stream.buffer();
        let unread = buffered.strip_prefix(b"\n").filter(|_| self.after_cr).unwrap_or(buffered);
        memchr::memchr2(b'\n', b'\r', unread).is_none()
    }

    /// Appends the next line, without its end, to `line`, stopping once that is longer than `most`.
    /// Returns the bytes of line end that were passed over; none at the end of the stream.
    pub fn read(&mut self, line: &mut Vec<u8>, most: usize) -> io::Result<Option<usize>> {
        let (before, mut passed) = (line.len(), 0);
        while line.len() <= most {
            let buffered = match self.stream.fill_buf() {
                Ok([]) => return Ok((line.len() > before).then_some(passed)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffered => buffered?,
            };
            if std::mem::take(&mut self.after_cr) && buffered[0] == b'\n' {
                self.stream.consume(1);
                passed += 1;
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffered);
            let length = end.unwrap_or(buffered.len());
            line.extend_from_slice(&buffered[..length]);
            self.after_cr = buffered.get(length) == Some(&b'\r');
            self.stream.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(passed + 1));
            }
        }
        Ok(Some(passed))
    }
}
