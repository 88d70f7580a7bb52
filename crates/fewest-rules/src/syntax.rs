//! The expressions and assignments of a rules file. Every node keeps its text, for messages.

use fewest_text::{Error, Message, Result, Span, integer, is_digit, message, quoted};

const MAX_NESTING: usize = 64;
pub(crate) const KEYWORDS: [&str; 11] =
    ["and", "or", "not", "if", "then", "else", "for", "in", "to", "true", "false"];

pub(crate) struct Expression<'a> {
    pub text: Span<'a>,
    pub form: ExpressionKind<'a>,
}

pub(crate) enum ExpressionKind<'a> {
    Number(i32),
    /// A name, with an index for each dimension.
    Name(Span<'a>, Vec<Expression<'a>>),
    /// `[a, b]`.
    List(Vec<Expression<'a>>),
    Negate(Box<Expression<'a>>),
    Not(Box<Expression<'a>>),
    /// `~a`.
    Complement(Box<Expression<'a>>),
    /// Operators of one precedence, left to right. A list and not a tree, so that a long sum is not deep.
    Chain(Box<Expression<'a>>, Vec<(Span<'a>, Expression<'a>)>),
    If(Box<[Expression<'a>; 3]>),
    Call(Span<'a>, Vec<Expression<'a>>, Vec<Loop<'a>>),
}

/// `for NAME in DOMAIN`.
pub(crate) struct Loop<'a> {
    pub name: Span<'a>,
    pub domain: Domain<'a>,
}

/// What a loop or a parameter runs through.
pub(crate) enum Domain<'a> {
    /// `FIRST to LAST`.
    Range(Box<[Expression<'a>; 2]>),
    /// The values of a group, or the indices of an array.
    Named(Span<'a>),
}

/// `any NAME, NAME where CONDITION`.
pub(crate) struct Choice<'a> {
    pub names: Vec<Span<'a>>,
    pub condition: Option<Expression<'a>>,
}

impl<'a> Expression<'a> {
    /// The name, if it is no more than that.
    pub fn as_name(&self) -> Option<Span<'a>> {
        match &self.form {
            ExpressionKind::Name(name, indices) if indices.is_empty() => Some(*name),
            _ => None,
        }
    }

    /// The parts that `and` joins.
    pub fn clauses(&self) -> Vec<&Self> {
        match &self.form {
            ExpressionKind::Chain(first, rest) if matches!(rest[0].0.as_str(), "and" | "&&") => {
                std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part)).collect()
            }
            _ => vec![self],
        }
    }

    pub fn mentions(&self, name: &str) -> bool {
        mentions(&self.text, name)
    }
}

/// `for … if CONDITION then TARGET = VALUE`, where `=` may be `+=` or the like.
pub(crate) struct Assignment<'a> {
    pub loops: Vec<Loop<'a>>,
    pub condition: Option<Expression<'a>>,
    pub target: Expression<'a>,
    pub operator: Span<'a>,
    pub value: Expression<'a>,
}

/// From the loosest to the tightest. `not` binds between the second and the third.
const LEVELS: [&[&str]; 9] = [
    &["or", "||"],
    &["and", "&&"],
    COMPARISONS,
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
pub(crate) const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];
const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*=", "&=", "|=", "^=", "<<=", ">>="];
/// The tokens of several characters that are no words, each before any that begins it.
const LONG_SYMBOLS: [&str; 18] = [
    "<<=", ">>=", "<<", ">>", "**", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "&=", "|=", "^=",
    "..",
];

pub(crate) fn expression(text: Span<'_>) -> Result<Expression<'_>> {
    Parser::whole(text, Parser::expression)
}

pub(crate) fn range(text: Span<'_>) -> Result<[Expression<'_>; 2]> {
    Parser::whole(text, Parser::range)
}

pub(crate) fn domain(text: Span<'_>) -> Result<Domain<'_>> {
    Parser::whole(text, Parser::domain)
}

/// `NAME` or `NAME(PARAMETER, …)`.
pub(crate) fn signature(text: Span<'_>) -> Result<(Span<'_>, Vec<Span<'_>>)> {
    Parser::whole(text, |parser| {
        let name = parser.name()?;
        let mut parameters = Vec::new();
        if parser.accept(&["("]).is_some() {
            parameters = parser.names()?;
            parser.expect(&[")"])?;
        }
        Ok((name, parameters))
    })
}

pub(crate) fn choice(text: Span<'_>) -> Result<Choice<'_>> {
    Parser::whole(text, |parser| {
        parser.expect(&["any"]).map_err(|error| error.help(message!("rules-write-any")))?;
        let names = parser.names()?;
        let condition = parser.accept(&["where"]).map(|_| parser.expression()).transpose()?;
        Ok(Choice { names, condition })
    })
}

pub(crate) fn assignment(text: Span<'_>) -> Result<Assignment<'_>> {
    Parser::whole(text, |parser| {
        let loops = parser.loops()?;
        parser.accept(&[":"]);
        let condition = parser.accept(&["if"]).map(|_| parser.expression()).transpose()?;
        if condition.is_some() {
            parser.expect(&["then"])?;
        }
        let target = parser.atom()?;
        Ok(Assignment {
            loops,
            condition,
            target,
            operator: parser.expect(ASSIGNMENTS)?,
            value: parser.expression()?,
        })
    })
}

pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic())
        && word.chars().all(is_word_part)
        && !KEYWORDS.contains(&word)
}

pub(crate) fn mentions(text: &str, name: &str) -> bool {
    text.split(|c| !is_word_part(c)).any(|word| word == name)
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

struct Parser<'a> {
    rest: Span<'a>,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn whole<T>(text: Span<'a>, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut parser = Self { rest: text.trim_start(), nesting: 0 };
        let parsed = parse(&mut parser)?;
        if parser.rest.is_empty() {
            Ok(parsed)
        } else {
            Err(parser.unexpected(&message!("rules-operator-or-end"), None))
        }
    }

    fn peek(&self) -> Span<'a> {
        let word = self.rest.find(|c| !is_word_part(c)).unwrap_or(self.rest.len());
        let first = self.rest.chars().next().map_or(0, char::len_utf8);
        let symbol =
            || LONG_SYMBOLS.into_iter().find(|symbol| self.rest.starts_with(symbol)).map_or(first, str::len);
        self.rest.slice(..if word > 0 { word } else { symbol() })
    }

    fn next(&mut self) -> Span<'a> {
        let token = self.peek();
        self.rest = self.rest.slice(token.len()..).trim_start();
        token
    }

    fn accept(&mut self, tokens: &[&str]) -> Option<Span<'a>> {
        tokens.contains(&self.peek().as_str()).then(|| self.next())
    }

    fn expect(&mut self, tokens: &[&str]) -> Result<Span<'a>> {
        self.accept(tokens).ok_or_else(|| {
            let help = match tokens[0] {
                "to" => Some(message!("rules-write-range")),
                "=" => Some(message!("rules-assign-with")),
                _ => None,
            };
            self.unexpected(&message!("rules-token", token = tokens[0]), help)
        })
    }

    /// `help` is given unless the token that was found has its own.
    fn unexpected(&self, wanted: &Message, help: Option<Message>) -> Error {
        let token = self.peek();
        let cause = if token.is_empty() {
            message!("rules-ends-early", what = wanted)
        } else {
            message!("expected-found", what = wanted, found = quoted(token))
        };
        let error = Error::at(token, cause);
        match token.as_str() {
            "=" => error.help(message!("rules-compare-with")),
            "==" => error.help(message!("rules-assign-with-equals")),
            ".." => error.help(message!("rules-write-range-without-dots")),
            "'" | "\"" => error.help(message!("rules-name-without-quotes")),
            "in" | "not" => error.help(message!("rules-no-in-operator")),
            ";" => error.help(message!("rules-list-assignments")),
            _ => help.into_iter().fold(error, Error::help),
        }
    }

    fn since(&self, start: Span<'a>, form: ExpressionKind<'a>) -> Expression<'a> {
        Expression { text: start.before(self.rest).trim_end(), form }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(Error::at(self.peek(), message!("rules-expression-too-deep", most = MAX_NESTING)));
        }
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn expression(&mut self) -> Result<Expression<'a>> {
        self.nested(|parser| parser.level(0))
    }

    fn level(&mut self, level: usize) -> Result<Expression<'a>> {
        let start = self.rest;
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        if level == 2 && self.accept(&["not", "!"]).is_some() {
            let operand = self.nested(|parser| parser.level(level))?;
            return Ok(self.since(start, ExpressionKind::Not(operand.into())));
        }
        let (first, mut rest) = (self.level(level + 1)?, Vec::new());
        while let Some(operator) = self.accept(operators) {
            rest.push((operator, self.level(level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { self.since(start, ExpressionKind::Chain(first.into(), rest)) })
    }

    /// As in Python, `-2 ** 2` is `-(2 ** 2)`, and `2 ** 3 ** 2` is `2 ** (3 ** 2)`.
    fn signed(&mut self) -> Result<Expression<'a>> {
        let start = self.rest;
        if let Some(sign) = self.accept(&["-", "~"]) {
            let operand = self.nested(Self::signed)?.into();
            let form = if sign == "-" {
                ExpressionKind::Negate(operand)
            } else {
                ExpressionKind::Complement(operand)
            };
            return Ok(self.since(start, form));
        }
        let base = self.atom()?;
        let Some(operator) = self.accept(&["**"]) else { return Ok(base) };
        let exponent = self.nested(Self::signed)?;
        Ok(self.since(start, ExpressionKind::Chain(base.into(), vec![(operator, exponent)])))
    }

    fn atom(&mut self) -> Result<Expression<'a>> {
        let (start, token) = (self.rest, self.peek());
        let is_number = token.starts_with(is_digit);
        if !(is_number || is_name(&token) || ["(", "[", "if", "true", "false"].contains(&token.as_str())) {
            return Err(self.unexpected(&message!("rules-number-or-name"), None));
        }
        let form = match self.next().as_str() {
            "(" => {
                let inner = self.expression()?;
                self.expect(&[")"])?;
                return Ok(inner);
            }
            "[" => {
                let items = self.list()?;
                self.expect(&["]"])?;
                ExpressionKind::List(items)
            }
            "if" => {
                let condition = self.expression()?;
                let when_true = self.expect(&["then"]).and_then(|_| self.expression())?;
                ExpressionKind::If(Box::new([
                    condition,
                    when_true,
                    self.expect(&["else"]).and_then(|_| self.expression())?,
                ]))
            }
            "true" | "false" => ExpressionKind::Number(i32::from(token == "true")),
            _ if is_number => {
                ExpressionKind::Number(integer(token, &message!("rules-a-number"), 0..=i32::MAX)?)
            }
            _ if self.accept(&["("]).is_some() => {
                let (arguments, loops) = (self.list()?, self.loops()?);
                self.expect(&[")"])?;
                ExpressionKind::Call(token, arguments, loops)
            }
            _ => {
                let mut indices = Vec::new();
                while self.accept(&["["]).is_some() {
                    indices.extend(self.list()?);
                    self.expect(&["]"])?;
                }
                ExpressionKind::Name(token, indices)
            }
        };
        Ok(self.since(start, form))
    }

    fn list(&mut self) -> Result<Vec<Expression<'a>>> {
        let mut items = vec![self.expression()?];
        while self.accept(&[","]).is_some() {
            items.push(self.expression()?);
        }
        Ok(items)
    }

    fn range(&mut self) -> Result<[Expression<'a>; 2]> {
        Ok([self.expression()?, self.expect(&["to"]).and_then(|_| self.expression())?])
    }

    fn domain(&mut self) -> Result<Domain<'a>> {
        let first = self.expression()?;
        match first.as_name() {
            Some(name) if !matches!(self.peek().as_str(), "to" | "..") => Ok(Domain::Named(name)),
            _ => Ok(Domain::Range(Box::new([first, self.expect(&["to"]).and_then(|_| self.expression())?]))),
        }
    }

    fn name(&mut self) -> Result<Span<'a>> {
        if is_name(&self.peek()) {
            Ok(self.next())
        } else {
            Err(self.unexpected(&message!("rules-a-name"), None))
        }
    }

    fn names(&mut self) -> Result<Vec<Span<'a>>> {
        let mut names = vec![self.name()?];
        while self.accept(&[","]).is_some() {
            names.push(self.name()?);
        }
        Ok(names)
    }

    fn loops(&mut self) -> Result<Vec<Loop<'a>>> {
        let mut loops = Vec::new();
        while let Some(keyword) = self.accept(&["for"]) {
            if loops.len() == 8 {
                return Err(Error::at(keyword, message!("rules-loops-too-deep")));
            }
            let name = self.name()?;
            self.expect(&["in"])?;
            loops.push(Loop { name, domain: self.domain()? });
        }
        Ok(loops)
    }
}
