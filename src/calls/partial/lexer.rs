//! Turns JSON text into tokens as it arrives. It reads each byte once, and can stop after any.

use super::{Halt, Step, Token};

pub(super) type Emit<'e> = dyn FnMut(Token<&str>) -> Step + 'e;

#[derive(Default)]
pub(super) struct Lexer {
    state: State,
    /// The bracket that closes each open object or array.
    closers: Vec<u8>,
    /// The part of a key, a number or a string that has not been passed on.
    unsent: String,
    /// What follows the backslash of an escape that is not whole yet.
    escape: Option<String>,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    BeforeValue,
    BeforeFirstItem,
    BeforeKey,
    BeforeFirstKey,
    BeforeColon,
    AfterValue,
    InKey,
    InString,
    InNumber(NumberPart),
    /// With the letters that are still to come.
    InWord(&'static [u8], Token<&'static str>),
}

/// The part of a number that was read last.
#[derive(Clone, Copy, PartialEq)]
enum NumberPart {
    Nothing,
    Minus,
    Zero,
    Integer,
    Point,
    Fraction,
    ExponentMark,
    ExponentSign,
    Exponent,
}

impl NumberPart {
    fn after(self, byte: u8) -> Option<Self> {
        Some(match (self, byte) {
            (Self::Nothing, b'-') => Self::Minus,
            (Self::Nothing | Self::Minus, b'0') => Self::Zero,
            (Self::Nothing | Self::Minus | Self::Integer, b'0'..=b'9') => Self::Integer,
            (Self::Zero | Self::Integer, b'.') => Self::Point,
            (Self::Point | Self::Fraction, b'0'..=b'9') => Self::Fraction,
            (Self::Zero | Self::Integer | Self::Fraction, b'e' | b'E') => Self::ExponentMark,
            (Self::ExponentMark, b'+' | b'-') => Self::ExponentSign,
            (Self::ExponentMark | Self::ExponentSign | Self::Exponent, b'0'..=b'9') => Self::Exponent,
            _ => return None,
        })
    }
}

impl Lexer {
    /// Whether the text so far is one whole value.
    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::AfterValue) && self.closers.is_empty()
    }

    /// Whether it is in a string that is a value, and not in the middle of an escape.
    #[cfg(feature = "wasm")]
    pub fn is_between_characters(&self) -> bool {
        matches!(self.state, State::InString) && self.escape.is_none()
    }

    pub fn push(&mut self, mut text: &str, emit: &mut Emit) -> Step {
        while let Some(&byte) = text.as_bytes().first() {
            let length = match self.state {
                State::InKey | State::InString if self.escape.is_some() => self.read_escape(byte)?,
                State::InKey | State::InString => self.read_string(text, emit)?,
                State::InNumber(part) => self.read_number(part, text, emit)?,
                State::InWord(letters, token) => self.read_letter(letters, token, byte, emit)?,
                _ if matches!(byte, b' ' | b'\n' | b'\r' | b'\t') => 1,
                // `read` trims a form feed off the ends.
                _ if byte == b'\x0c' => return Err(Halt::Unsure),
                _ => self.read_mark(byte, emit)?,
            };
            text = &text[length..];
        }
        if matches!(self.state, State::InString) { self.send_text("", emit) } else { Ok(()) }
    }

    /// Says that no more text will come.
    pub fn finish(&mut self, emit: &mut Emit) -> Step {
        if matches!(self.state, State::InNumber(_)) {
            self.push(" ", emit)?;
        }
        if self.has_ended() { Ok(()) } else { Err(Halt::Syntax("the text ends too soon")) }
    }

    /// Like each `read_` method, it returns how many bytes it has used up.
    fn read_mark(&mut self, byte: u8, emit: &mut Emit) -> Result<usize, Halt> {
        let closer = self.closers.last().copied();
        self.state = match (self.state, byte) {
            (State::BeforeFirstItem | State::BeforeFirstKey | State::AfterValue, _) if closer == Some(byte) => {
                self.closers.pop();
                emit(Token::Close)?;
                State::AfterValue
            }
            (State::BeforeValue | State::BeforeFirstItem, _) => return self.start_value(byte, emit),
            (State::BeforeKey | State::BeforeFirstKey, b'"') => State::InKey,
            (State::BeforeKey | State::BeforeFirstKey, _) => {
                return Err(Halt::Syntax("expected a key in double quotes"));
            }
            (State::BeforeColon, b':') => State::BeforeValue,
            (State::BeforeColon, _) => return Err(Halt::Syntax("expected `:`")),
            _ if closer.is_none() => return Err(Halt::Syntax("more text follows the value")),
            (_, b',') if closer == Some(b'}') => State::BeforeKey,
            (_, b',') => State::BeforeValue,
            _ => return Err(Halt::Syntax("expected `,` or a closing bracket")),
        };
        Ok(1)
    }

    fn start_value(&mut self, byte: u8, emit: &mut Emit) -> Result<usize, Halt> {
        self.state = match byte {
            b'{' => {
                self.closers.push(b'}');
                emit(Token::OpenObject)?;
                State::BeforeFirstKey
            }
            b'[' => {
                self.closers.push(b']');
                emit(Token::OpenArray)?;
                State::BeforeFirstItem
            }
            b'"' => {
                emit(Token::OpenString)?;
                State::InString
            }
            b't' => State::InWord(b"rue", Token::Bool(true)),
            b'f' => State::InWord(b"alse", Token::Bool(false)),
            b'n' => State::InWord(b"ull", Token::Null),
            b'-' | b'0'..=b'9' => {
                self.state = State::InNumber(NumberPart::Nothing);
                return Ok(0);
            }
            // It may be a byte order mark, which `read` passes over in some places.
            0xEF => return Err(Halt::Unsure),
            _ => return Err(Halt::Syntax("expected a value")),
        };
        Ok(1)
    }

    fn read_letter(
        &mut self,
        letters: &'static [u8],
        token: Token<&'static str>,
        byte: u8,
        emit: &mut Emit,
    ) -> Result<usize, Halt> {
        match letters.strip_prefix(&[byte]) {
            None => return Err(Halt::Syntax("expected a value")),
            Some([]) => {
                self.state = State::AfterValue;
                emit(token)?;
            }
            Some(rest) => self.state = State::InWord(rest, token),
        }
        Ok(1)
    }

    fn read_number(&mut self, mut part: NumberPart, text: &str, emit: &mut Emit) -> Result<usize, Halt> {
        let mut length = 0;
        while let Some(next) = text.as_bytes().get(length).and_then(|&byte| part.after(byte)) {
            part = next;
            length += 1;
        }
        if length == text.len() {
            self.unsent.push_str(text);
            self.state = State::InNumber(part);
            return Ok(length);
        }
        if !matches!(part, NumberPart::Zero | NumberPart::Integer | NumberPart::Fraction | NumberPart::Exponent) {
            return Err(Halt::Syntax("invalid number"));
        }
        self.state = State::AfterValue;
        self.send(&text[..length], &mut |digits| {
            let may_overflow = part == NumberPart::Exponent || digits.len() > f64::MAX_10_EXP as usize;
            if may_overflow && !digits.parse().is_ok_and(f64::is_finite) {
                return Err(Halt::Syntax("number out of range"));
            }
            emit(Token::Number(digits))
        })?;
        Ok(length)
    }

    fn read_string(&mut self, text: &str, emit: &mut Emit) -> Result<usize, Halt> {
        let length = text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')).unwrap_or(text.len());
        let plain = &text[..length];
        match (text.as_bytes().get(length), self.state) {
            (None, State::InKey) => self.unsent.push_str(plain),
            (None, _) => self.send_text(plain, emit)?,
            (Some(b'\\'), state) => {
                if matches!(state, State::InKey) {
                    self.unsent.push_str(plain);
                } else if !plain.is_empty() {
                    self.send_text(plain, emit)?;
                }
                return Ok(length + self.start_escape(text.as_bytes().get(length + 1).copied()));
            }
            (Some(b'"'), State::InKey) => {
                self.state = State::BeforeColon;
                self.send(plain, &mut |key| emit(Token::Key(key)))?;
            }
            (Some(b'"'), _) => {
                self.send_text(plain, emit)?;
                self.state = State::AfterValue;
                emit(Token::CloseString)?;
            }
            _ => return Err(Halt::Syntax("a string has a raw line break or control character")),
        }
        Ok(text.len().min(length + 1))
    }

    fn start_escape(&mut self, letter: Option<u8>) -> usize {
        if let Some(character) = letter.and_then(short_escape) {
            self.unsent.push(character);
            return 2;
        }
        self.escape = Some(String::new());
        1
    }

    fn read_escape(&mut self, byte: u8) -> Result<usize, Halt> {
        let mut escape = self.escape.take().unwrap_or_default();
        match (escape.len(), byte) {
            (0 | 6, b'u') | (5, b'\\') => {}
            (0, _) => {
                self.unsent.push(short_escape(byte).ok_or(Halt::Syntax("invalid escape"))?);
                return Ok(1);
            }
            (5 | 6, _) => return Err(Halt::Unsure),
            _ if byte.is_ascii_hexdigit() => {}
            _ => return Err(Halt::Syntax("invalid escape")),
        }
        escape.push(char::from(byte));
        let unit = |start: usize| u16::from_str_radix(escape.get(start..start + 4)?, 16).ok();
        match (unit("u".len()), unit(r"ud83d\u".len())) {
            (None | Some(0xD800..0xDC00), None) => self.escape = Some(escape),
            (first, second) => {
                // What a lone half of a pair means is left to `read`.
                let character = char::decode_utf16(first.into_iter().chain(second)).next().and_then(Result::ok);
                self.unsent.push(character.ok_or(Halt::Unsure)?);
            }
        }
        Ok(1)
    }

    /// Passes on what escapes have stood for, and then `plain`, which so stays a slice of the input.
    #[inline(always)]
    fn send_text(&mut self, plain: &str, emit: &mut Emit) -> Step {
        if !self.unsent.is_empty() {
            self.send("", &mut |text| emit(Token::Text(text)))?;
        }
        if plain.is_empty() { Ok(()) } else { emit(Token::Text(plain)) }
    }

    /// Passes on what is unsent, followed by `more`. If that is all, it is passed on as a slice of the input.
    #[inline(always)]
    fn send(&mut self, more: &str, receive: &mut impl FnMut(&str) -> Step) -> Step {
        if self.unsent.is_empty() {
            return receive(more);
        }
        self.unsent.push_str(more);
        let step = receive(&self.unsent);
        self.unsent.clear();
        step
    }
}

/// The character that a backslash and `letter` stand for.
fn short_escape(letter: u8) -> Option<char> {
    Some(match letter {
        b'"' | b'\\' | b'/' => char::from(letter),
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        _ => return None,
    })
}
