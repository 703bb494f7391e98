//! A script as a flat list of steps with jumps, so that one that waits needs to keep only its place.
//!
//! As in the original, `if` and `end` pair up without regard to `while`, `switch` and `done`, and a block that is never
//! closed runs to the end. So any text compiles, and `flaws` says what was amiss.

use super::{Expression, Template, Verb, first_word};

const LONGEST_LINE: usize = 2000;
const MOST_LINES: usize = 5000;
/// The target of a jump whose block is still open. If it is never closed, the jump ends the script.
const END: usize = usize::MAX;

/// A compiled script.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Code {
    pub lines: Vec<Line>,
    /// What is wrong with its blocks, each with the number of its line.
    pub flaws: Vec<(u32, String)>,
}

/// One step of a compiled script.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// Its line in the script's text, counted from 0.
    pub number: u32,
    pub op: Op,
}

/// What a step does. Each `usize` is a place in `Code::lines`.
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

/// An `if`, `while` or `switch` that has not been closed yet.
#[derive(Default)]
struct Block {
    line: u32,
    /// The test or switch that still lacks its target.
    head: Option<usize>,
    /// The jumps to its end.
    exits: Vec<usize>,
}

/// The code so far, and the blocks that are open at the line being read.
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
        for (line, text) in (0..).zip(script.lines()) {
            let text = text.trim();
            if text.is_empty() || text.starts_with('*') {
                continue;
            }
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

    /// Points each of these jumps that has no target yet at the next step.
    fn patch_jumps(&mut self, jumps: impl IntoIterator<Item = usize>) {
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
        if let Some(condition) = expression_after("if", text, &lower) {
            let block = self.open(Op::Test(condition, END));
            self.ifs.push(block);
        } else if lower.starts_with("else") {
            let condition = expression_after("elseif", text, &lower);
            let (_, after_else) = first_word(&lower);
            if condition.is_none() && after_else.starts_with("if") {
                self.flaw("'else if' is a plain 'else', whatever follows it; write 'elseif'".into());
            }
            self.else_branch(condition);
        } else if lower.starts_with("end") {
            match self.ifs.pop() {
                Some(block) => self.close(block),
                None => self.flaw("this 'end' has no 'if'".into()),
            }
        } else if let Some(condition) = expression_after("while", text, &lower) {
            let block = self.open(Op::Test(condition, END));
            self.loops.push(block);
        } else if let Some(value) = expression_after("switch", text, &lower) {
            let block = self.open(Op::Switch { value, cases: Vec::new(), default: END });
            self.loops.push(block);
        } else if lower.starts_with("case") {
            self.label(Some(Expression::parse(&text["case".len()..])));
        } else if lower.starts_with("default") {
            self.label(None);
        } else if lower.starts_with("break") {
            let jump = self.push(Op::Jump(END));
            if let Some(block) = self.loops.last_mut() {
                block.exits.push(jump);
            }
        } else if lower.starts_with("done") {
            self.done();
        } else {
            let (word, rest) = first_word(text);
            let op = match Verb::called(word) {
                Some(verb) => Op::Command(verb, Template::parse(rest)),
                None => Op::Other(Template::parse(text)),
            };
            self.push(op);
        }
    }

    fn close(&mut self, block: Block) {
        self.patch_jumps(block.exits);
        self.patch_jumps(block.head);
    }

    /// Closes a `while` or a `switch`.
    fn done(&mut self) {
        let Some(block) = self.loops.pop() else {
            return self.flaw("this 'done' has no 'while' or 'switch'".into());
        };
        if let Some(head) = block.head
            && matches!(self.code.lines[head].op, Op::Test(..))
        {
            self.push(Op::Repeat(head));
        }
        self.close(block);
    }

    /// Starts an `else`, or with a condition an `elseif`.
    fn else_branch(&mut self, condition: Option<Expression>) {
        let mut block = self.ifs.pop().unwrap_or_else(|| Block { line: self.line, ..Block::default() });
        if block.head.is_none() {
            self.flaw("this 'else' has no 'if' of its own".into());
        }
        block.exits.push(self.push(Op::Jump(END)));
        self.patch_jumps(block.head);
        block.head = condition.map(|condition| self.push(Op::Test(condition, END)));
        self.ifs.push(block);
    }

    /// Adds a `case` to the innermost `switch`, or with no value its `default`.
    fn label(&mut self, case: Option<Expression>) {
        let next = self.code.lines.len();
        let head = self.loops.last().and_then(|block| block.head);
        match (head.map(|head| &mut self.code.lines[head].op), case) {
            (Some(Op::Switch { cases, .. }), Some(case)) => cases.push((case, next)),
            (Some(Op::Switch { .. }), None) => self.patch_jumps(head),
            _ => self.flaw("this label has no 'switch'".into()),
        }
    }
}

/// The expression that follows the keyword, if the line starts with it. `lower` is the line in lower case.
fn expression_after(keyword: &str, text: &str, lower: &str) -> Option<Expression> {
    let rest = lower.strip_prefix(keyword)?;
    if !rest.starts_with([' ', '\t', '(', '%']) {
        return None;
    }
    Some(Expression::parse(&text[keyword.len()..]))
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
