//! A script as a flat list of steps with jumps, so that one that waits needs to keep only its place.
//!
//! As in the original, `if` and `end` pair up without regard to `while`, `switch` and `done`, and a block that is never
//! closed runs to the end. So any text compiles, and `flaws` says what was amiss.

use super::{Expression, Template, Verb, first_word};

const LONGEST_LINE: usize = 2000;
const MOST_LINES: usize = 5000;
const END: usize = usize::MAX;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Code {
    pub lines: Vec<Line>,
    /// Each with its line.
    pub flaws: Vec<(u32, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// From 0.
    pub number: u32,
    pub op: Op,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Op {
    /// Goes on if it is true, and otherwise jumps. It is `if` or `while`.
    Test(Expression, usize),
    Jump(usize),
    /// The `done` of a loop.
    Repeat(usize),
    Switch {
        value: Expression,
        cases: Vec<(Expression, usize)>,
        default: usize,
    },
    Command(Verb, Template),
    /// A mobile's ordinary command, or a line whose command is in a variable.
    Other(Template),
}

#[derive(Default)]
struct Block {
    line: u32,
    /// The test or switch that still lacks its target.
    head: Option<usize>,
    /// The jumps to its end.
    exits: Vec<usize>,
}

#[derive(Default)]
struct Compiler {
    code: Code,
    ifs: Vec<Block>,
    loops: Vec<Block>,
    line: u32,
}

impl Code {
    pub fn compile(script: &str) -> Code {
        let mut compiler = Compiler::default();
        for (text, line) in
            script.lines().map(str::trim).zip(0..).filter(|(text, _)| !text.is_empty() && !text.starts_with('*'))
        {
            compiler.line = line;
            if text.len() > LONGEST_LINE || compiler.code.lines.len() >= MOST_LINES {
                compiler
                    .flaw(format!("a script has at most {MOST_LINES} lines of {LONGEST_LINE} bytes, so it ends here"));
                break;
            }
            compiler.statement(text);
        }
        let Compiler { mut code, ifs, loops, .. } = compiler;
        code.flaws.extend(ifs.iter().map(|open| (open.line, "this 'if' has no 'end'".into())));
        code.flaws.extend(loops.iter().map(|open| (open.line, "this block has no 'done'".into())));
        code
    }
}

impl Compiler {
    fn flaw(&mut self, what: String) {
        self.code.flaws.push((self.line, what));
    }

    fn push(&mut self, op: Op) -> usize {
        self.code.lines.push(Line { number: self.line, op });
        self.code.lines.len() - 1
    }

    fn open(&mut self, op: Op) -> Block {
        Block { line: self.line, head: Some(self.push(op)), exits: Vec::new() }
    }

    /// Points those that have no target yet at the next step.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let next = self.code.lines.len();
        for jump in jumps {
            if let Op::Test(_, target @ END) | Op::Jump(target @ END) | Op::Switch { default: target @ END, .. } =
                &mut self.code.lines[jump].op
            {
                *target = next;
            }
        }
    }

    fn statement(&mut self, text: &str) {
        let lower = text.to_ascii_lowercase();
        let after = |keyword: &str| {
            lower
                .strip_prefix(keyword)
                .filter(|rest| rest.starts_with([' ', '\t', '(', '%']))
                .map(|_| Expression::parse(&text[keyword.len()..]))
        };
        if let Some(condition) = after("if") {
            let block = self.open(Op::Test(condition, END));
            self.ifs.push(block);
        } else if lower.starts_with("else") {
            self.otherwise(after("elseif"), first_word(&lower).1.starts_with("if"));
        } else if lower.starts_with("end") {
            match self.ifs.pop() {
                Some(block) => self.land(block.exits.into_iter().chain(block.head)),
                None => self.flaw("this 'end' has no 'if'".into()),
            }
        } else if let Some(op) = after("while")
            .map(|condition| Op::Test(condition, END))
            .or_else(|| after("switch").map(|value| Op::Switch { value, cases: Vec::new(), default: END }))
        {
            let block = self.open(op);
            self.loops.push(block);
        } else if lower.starts_with("case") || lower.starts_with("default") {
            self.label(lower.starts_with("case").then(|| Expression::parse(&text[4..])));
        } else if lower.starts_with("break") {
            let jump = self.push(Op::Jump(END));
            self.loops.last_mut().into_iter().for_each(|block| block.exits.push(jump));
        } else if lower.starts_with("done") {
            let Some(block) = self.loops.pop() else {
                return self.flaw("this 'done' has no 'while' or 'switch'".into());
            };
            if let Some(head) = block.head.filter(|&head| matches!(self.code.lines[head].op, Op::Test(..))) {
                self.push(Op::Repeat(head));
            }
            self.land(block.exits.into_iter().chain(block.head));
        } else {
            let (word, rest) = first_word(text);
            self.push(
                Verb::called(word)
                    .map_or_else(|| Op::Other(Template::parse(text)), |verb| Op::Command(verb, Template::parse(rest))),
            );
        }
    }

    fn otherwise(&mut self, condition: Option<Expression>, is_else_if: bool) {
        if is_else_if && condition.is_none() {
            self.flaw("'else if' is a plain 'else', whatever follows it; write 'elseif'".into());
        }
        let mut block = self.ifs.pop().unwrap_or_else(|| Block { line: self.line, ..Block::default() });
        if block.head.is_none() {
            self.flaw("this 'else' has no 'if' of its own".into());
        }
        block.exits.push(self.push(Op::Jump(END)));
        self.land(block.head);
        block.head = condition.map(|condition| self.push(Op::Test(condition, END)));
        self.ifs.push(block);
    }

    /// `None` is `default`.
    fn label(&mut self, case: Option<Expression>) {
        let (next, head) = (self.code.lines.len(), self.loops.last().and_then(|block| block.head));
        match (head.map(|head| &mut self.code.lines[head].op), case) {
            (Some(Op::Switch { cases, .. }), Some(case)) => cases.push((case, next)),
            (Some(Op::Switch { .. }), None) => self.land(head),
            _ => self.flaw("this label has no 'switch'".into()),
        }
    }
}

impl Op {
    pub fn templates(&self) -> Vec<&Template> {
        match self {
            Op::Test(condition, _) => condition.templates(),
            Op::Switch { value, cases, .. } => {
                cases.iter().map(|(case, _)| case).chain([value]).flat_map(Expression::templates).collect()
            }
            Op::Command(_, template) | Op::Other(template) => vec![template],
            Op::Jump(_) | Op::Repeat(_) => Vec::new(),
        }
    }
}
