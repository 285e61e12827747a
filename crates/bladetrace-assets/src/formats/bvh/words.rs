use std::fmt::Display;

use crate::error::Error;

/// The words of a BVH file, with the number of the line that the last one was on.
#[derive(Clone)]
pub(super) struct Words<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text.trim_end(), line: 1 }
    }

    /// The next word, on any line. A brace is a word, and a colon only separates words.
    pub(super) fn next(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let is_brace = |c| matches!(c, '{' | '}');
        let word = if self.rest.starts_with(is_brace) {
            self.take(1)
        } else {
            self.take_until(|c| is_blank(c) || is_brace(c))
        };
        Some(word).filter(|word| !word.is_empty())
    }

    /// The rest of this line up to a brace, since a joint's name may hold spaces.
    pub(super) fn name(&mut self) -> &'a str {
        self.take_until(|c| matches!(c, '\n' | '\r' | '{')).trim()
    }

    /// The next line that is not blank.
    pub(super) fn row(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        Some(self.take_until(|c| matches!(c, '\n' | '\r'))).filter(|row| !row.is_empty())
    }

    pub(super) fn is_finished(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn expect(&mut self, keyword: &str) -> Result<(), Error> {
        match self.next() {
            Some(word) if word.eq_ignore_ascii_case(keyword) => Ok(()),
            found => Err(self.unexpected(keyword, found)),
        }
    }

    pub(super) fn count(&mut self, what: &str) -> Result<u64, Error> {
        let word = self.next();
        word.and_then(|word| word.parse().ok()).ok_or_else(|| self.unexpected(what, word))
    }

    pub(super) fn number(&mut self) -> Result<f64, Error> {
        let word = self.next().ok_or_else(|| self.unexpected("a number", None))?;
        self.parse(word)
    }

    pub(super) fn parse(&self, word: &str) -> Result<f64, Error> {
        // Far past any real length or angle, and small enough that sums of them stay finite.
        const LARGEST: f64 = 1e15;
        match word.parse::<f64>() {
            Ok(number) if number.abs() <= LARGEST => Ok(number),
            Ok(_) => Err(self.unexpected("a finite number of at most 1e15", Some(word))),
            Err(_) if word.contains(',') => {
                Err(self.unexpected("a number with a decimal point and no comma", Some(word)))
            }
            Err(_) => Err(self.unexpected("a number", Some(word))),
        }
    }

    pub(super) fn unexpected(&self, expected: &str, found: Option<&str>) -> Error {
        self.fault(match found {
            Some(word) => {
                let start: String = word.chars().take(40).collect();
                format!("expected {expected}, found {start:?}")
            }
            None => format!("expected {expected}, but the file is cut short"),
        })
    }

    pub(super) fn fault(&self, cause: impl Display) -> Error {
        self.locate(Error::invalid(cause))
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.line))
    }

    fn skip_blanks(&mut self) {
        let blanks = self.take_until(|c| !is_blank(c));
        self.line += blanks.matches(['\n', '\r']).count() - blanks.matches("\r\n").count();
    }

    fn take_until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(stop).unwrap_or(self.rest.len()))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == ':'
}
