//! Where each key and value of a TOML text is, to the byte. It reads half-typed text as far as it makes sense.
//!
//! The fixes change only these spans, so all else in a file stays as its builder wrote it.

use std::collections::HashMap;
use std::ops::Range;

use toml_parser::lexer::{Token, TokenKind};

/// What lies deeper is passed over. The reader of areas refuses such a file.
const MAX_DEPTH: usize = 80;
const ROOT: usize = 0;

/// How a value is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// A number, a text or a word. It is empty where a key has no value yet.
    Plain,
    /// `[1, 2]`.
    List,
    /// `{ to = 1 }`.
    Braces,
    /// A table that is made by keys such as `exits.north`.
    Dotted,
    /// The lines under `[heading]`, or the whole file.
    Headed,
    /// All the tables of one `[[heading]]`.
    Tables,
}

struct Item {
    /// An entry of a list has none.
    name: String,
    /// Each place where its key is written.
    keys: Vec<Range<usize>>,
    span: Range<usize>,
    shape: Shape,
    parent: usize,
    depth: usize,
    children: Vec<usize>,
}

/// The keys and values of one text.
pub struct Outline<'a> {
    pub text: &'a str,
    items: Vec<Item>,
}

/// One value of an outline, with its key.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    outline: &'a Outline<'a>,
    index: usize,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Outline<'a> {
        let is_meaningful = |token: &Token| !matches!(token.kind(), TokenKind::Whitespace | TokenKind::Comment);
        let tokens = toml_parser::Source::new(text).lex().filter(is_meaningful).collect();
        let mut reader = Reader { text, tokens, next: 0, items: Vec::new(), tables: HashMap::new() };
        reader.file();
        Outline { text, items: reader.items }
    }

    pub fn root(&self) -> Node<'_> {
        Node { outline: self, index: ROOT }
    }

    pub fn node(&self, index: usize) -> Option<Node<'_>> {
        (index < self.items.len()).then_some(Node { outline: self, index })
    }

    /// Every node, in the order in which they begin.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        (0..self.items.len()).map(|index| Node { outline: self, index })
    }

    /// The tables of `[[section]]`.
    pub fn tables(&self, section: &str) -> impl Iterator<Item = Node<'_>> + use<'_> {
        self.root().get(section).into_iter().flat_map(Node::children)
    }

    /// The innermost node whose key or value is at that byte, or just before it.
    pub fn at(&self, offset: usize) -> Node<'_> {
        let touches = |span: &Range<usize>| span.start <= offset && offset <= span.end;
        let is_there = |node: &Node| {
            let is_spread = matches!(node.shape(), Shape::Dotted | Shape::Tables);
            node.keys().iter().any(touches) || (!is_spread && touches(&node.span()))
        };
        let found = self.nodes().rev().find(is_there).unwrap_or(self.root());
        // On a heading, it is the table below that is meant.
        let is_below = |table: &Node| table.shape() == Shape::Headed && touches(&table.span());
        found.children().find(is_below).unwrap_or(found)
    }
}

impl<'a> Node<'a> {
    fn item(self) -> &'a Item {
        &self.outline.items[self.index]
    }

    /// Its place among the nodes. Two texts that start alike number their first nodes alike.
    pub fn index(self) -> usize {
        self.index
    }

    pub fn name(self) -> &'a str {
        &self.item().name
    }

    pub fn keys(self) -> &'a [Range<usize>] {
        &self.item().keys
    }

    pub fn shape(self) -> Shape {
        self.item().shape
    }

    /// Where its value is. That of a table under a heading runs from the heading to its last value.
    pub fn span(self) -> Range<usize> {
        self.item().span.clone()
    }

    /// Its value as it is written.
    pub fn raw(self) -> &'a str {
        &self.outline.text[self.span()]
    }

    pub fn number(self) -> Option<i64> {
        let raw = self.raw();
        let is_a_number = self.shape() == Shape::Plain && raw.starts_with(|first: char| "+-0123456789".contains(first));
        if !is_a_number {
            return None;
        }
        raw.parse().ok().or_else(|| raw.parse::<toml_edit::Value>().ok()?.as_integer())
    }

    pub fn is_string(self) -> bool {
        self.shape() == Shape::Plain && self.raw().starts_with(['"', '\''])
    }

    /// Its text, without quotes or escapes.
    pub fn string(self) -> Option<String> {
        if self.is_string() { unquoted(self.raw()) } else { None }
    }

    pub fn is_table(self) -> bool {
        matches!(self.shape(), Shape::Braces | Shape::Dotted | Shape::Headed)
    }

    pub fn is_list(self) -> bool {
        matches!(self.shape(), Shape::List | Shape::Tables)
    }

    pub fn parent(self) -> Option<Node<'a>> {
        if self.index == ROOT { None } else { Some(Node { index: self.item().parent, ..self }) }
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Node<'a>> {
        self.item().children.iter().map(move |&index| Node { index, ..self })
    }

    pub fn get(self, name: &str) -> Option<Node<'a>> {
        self.children().find(|child| child.name() == name)
    }

    /// Itself, and then each node that it is in.
    pub fn outwards(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The keys that lead to it from the top of the file. An entry of a list has the path of its list.
    pub fn path(self) -> Vec<&'a str> {
        let mut path: Vec<&str> = self.outwards().map(Node::name).filter(|name| !name.is_empty()).collect();
        path.reverse();
        path
    }

    /// The `[[room]]`, `[area]` or the like that it is in, with the name of that section.
    pub fn entry(self) -> Option<(&'a str, Node<'a>)> {
        let section = self.outwards().find(|node| node.item().depth == 1)?;
        let entry = if section.is_list() { self.outwards().find(|node| node.item().depth == 2)? } else { section };
        Some((section.name(), entry))
    }

    /// All the text that it lies in.
    pub fn text(self) -> &'a str {
        self.outline.text
    }
}

fn unquoted(raw: &str) -> Option<String> {
    Some(raw.parse::<toml_edit::Value>().ok()?.as_str()?.to_owned())
}

struct Reader<'a> {
    text: &'a str,
    /// Without blanks and comments. The last is the end of the text.
    tokens: Vec<Token>,
    next: usize,
    items: Vec<Item>,
    /// The tables that a later key or heading may add to, by what they are in and their name.
    tables: HashMap<(usize, String), usize>,
}

impl Reader<'_> {
    fn kind_at(&self, index: usize) -> TokenKind {
        self.tokens.get(index).map_or(TokenKind::Eof, Token::kind)
    }

    fn peek(&self) -> TokenKind {
        self.kind_at(self.next)
    }

    fn span_at(&self, index: usize) -> Range<usize> {
        let end = self.text.len();
        self.tokens.get(index).map_or(end..end, |token| token.span().start()..token.span().end())
    }

    fn take(&mut self) -> Range<usize> {
        self.next += 1;
        self.span_at(self.next - 1)
    }

    fn take_if(&mut self, kind: TokenKind) -> bool {
        let is_there = self.peek() == kind;
        if is_there {
            self.next += 1;
        }
        is_there
    }

    fn end_of_last(&self) -> usize {
        self.span_at(self.next.saturating_sub(1)).end
    }

    fn add(&mut self, parent: usize, key: Option<Range<usize>>, shape: Shape, span: Range<usize>) -> usize {
        let index = self.items.len();
        let name = key.clone().map_or(String::new(), |key| self.name_at(key));
        let depth = self.items.get(parent).map_or(0, |parent| parent.depth + 1);
        self.items.push(Item { name, keys: Vec::from_iter(key), span, shape, parent, depth, children: Vec::new() });
        if index != ROOT {
            self.items[parent].children.push(index);
        }
        index
    }

    fn name_at(&self, key: Range<usize>) -> String {
        let raw = &self.text[key];
        if raw.starts_with(['"', '\'']) { unquoted(raw).unwrap_or_else(|| raw.into()) } else { raw.into() }
    }

    /// The table of that key, which is made if it is new.
    fn table(&mut self, parent: usize, key: Range<usize>, shape: Shape) -> usize {
        let place = (parent, self.name_at(key.clone()));
        if let Some(&known) = self.tables.get(&place) {
            self.items[known].keys.push(key);
            return known;
        }
        let new = self.add(parent, Some(key.clone()), shape, key);
        self.tables.insert(place, new);
        new
    }

    /// The table that the parts of a key lead to. Of the tables of a `[[heading]]`, the latest is meant.
    fn table_at(&mut self, mut table: usize, keys: Vec<Range<usize>>) -> usize {
        for key in keys {
            table = self.table(table, key, Shape::Dotted);
            if self.items[table].shape == Shape::Tables {
                table = self.items[table].children.last().copied().unwrap_or(table);
            }
        }
        table
    }

    fn is_key_at(&self, index: usize) -> bool {
        matches!(self.kind_at(index), TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString)
    }

    /// Reads a key with its dots.
    fn key(&mut self) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        while self.is_key_at(self.next) && parts.len() < MAX_DEPTH {
            parts.push(self.take());
            if !self.take_if(TokenKind::Dot) {
                break;
            }
        }
        parts
    }

    fn file(&mut self) {
        let mut table = self.add(ROOT, None, Shape::Headed, 0..0);
        while self.peek() != TokenKind::Eof {
            if self.peek() == TokenKind::LeftSquareBracket {
                table = self.heading().unwrap_or(table);
            } else if self.is_key_at(self.next) {
                self.pair(table);
            } else {
                self.next += 1;
                continue;
            }
            self.items[table].span.end = self.end_of_last();
            while !matches!(self.peek(), TokenKind::Newline | TokenKind::Eof) {
                self.next += 1;
            }
        }
    }

    fn heading(&mut self) -> Option<usize> {
        let span = self.take();
        let is_one_of_many = self.take_if(TokenKind::LeftSquareBracket);
        let mut keys = self.key();
        let last = keys.pop()?;
        let parent = self.table_at(ROOT, keys);
        while self.take_if(TokenKind::RightSquareBracket) {}
        if is_one_of_many {
            let tables = self.table(parent, last, Shape::Tables);
            return Some(self.add(tables, None, Shape::Headed, span));
        }
        let table = self.table(parent, last, Shape::Headed);
        self.items[table].shape = Shape::Headed;
        self.items[table].span = span;
        Some(table)
    }

    fn pair(&mut self, table: usize) {
        let mut keys = self.key();
        let Some(last) = keys.pop() else { return };
        let parent = self.table_at(table, keys);
        let node = self.add(parent, Some(last.clone()), Shape::Plain, last.end..last.end);
        if self.take_if(TokenKind::Equals) {
            self.value(node);
        }
    }

    fn is_at_value(&self) -> bool {
        use TokenKind::*;
        self.is_key_at(self.next)
            || matches!(self.peek(), MlBasicString | MlLiteralString | LeftSquareBracket | LeftCurlyBracket)
    }

    fn value(&mut self, node: usize) {
        if !self.is_at_value() {
            self.items[node].span = self.end_of_last()..self.end_of_last();
            return;
        }
        let kind = self.peek();
        let start = self.take().start;
        let may_nest = self.items[node].depth < MAX_DEPTH;
        match kind {
            TokenKind::LeftSquareBracket if may_nest => self.entries(node, Shape::List),
            TokenKind::LeftCurlyBracket if may_nest => self.entries(node, Shape::Braces),
            // A fraction has a dot in it.
            TokenKind::Atom if self.take_if(TokenKind::Dot) => drop(self.take_if(TokenKind::Atom)),
            _ => {}
        }
        self.items[node].span = start..self.end_of_last();
    }

    /// Reads what is between brackets or braces.
    fn entries(&mut self, node: usize, shape: Shape) {
        self.items[node].shape = shape;
        let closing = if shape == Shape::List { TokenKind::RightSquareBracket } else { TokenKind::RightCurlyBracket };
        while !self.take_if(closing) && !self.is_left_open(shape) {
            if shape == Shape::Braces && self.is_key_at(self.next) {
                self.pair(node);
            } else if shape == Shape::List && self.is_at_value() {
                let entry = self.add(node, None, Shape::Plain, 0..0);
                self.value(entry);
            } else {
                self.next += 1;
            }
        }
    }

    /// Whether what comes next cannot be within the brackets or braces, which must then have been left open.
    fn is_left_open(&self, shape: Shape) -> bool {
        use TokenKind::*;
        let ahead = |count: usize| self.kind_at(self.next + count);
        match self.peek() {
            Eof | RightSquareBracket | RightCurlyBracket => true,
            Newline if shape == Shape::Braces => ahead(1) == LeftSquareBracket,
            Newline if ahead(1) == LeftSquareBracket => {
                let name = self.span_at(self.next + if ahead(2) == LeftSquareBracket { 3 } else { 2 });
                self.text[name].starts_with(char::is_alphabetic)
            }
            Newline => self.is_key_at(self.next + 1) && matches!(ahead(2), Equals | Dot),
            _ => false,
        }
    }
}
