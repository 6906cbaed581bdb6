//! Random Java statements that always end, and whole programs of them.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::expressions::Generator;
use crate::variables::{ELEMENTS, declaration};

const EXCEPTIONS: &[&str] = &[
    "ArithmeticException",
    "NullPointerException",
    "ArrayIndexOutOfBoundsException",
    "NegativeArraySizeException",
    "ClassCastException",
    "IllegalStateException",
];

pub struct Program {
    pub code: String,
    /// Their final values are the program's outcome.
    pub variables: Vec<String>,
}

/// The method that programs call to record which exception they caught.
pub fn exception_numbering() -> String {
    let arms: String = (1..).zip(EXCEPTIONS).map(|(at, class)| format!("e instanceof {class} ? {at} : ")).collect();
    format!("static int number(RuntimeException e) {{ return {arms}7; }}")
}

pub fn program(rng: Rng, is_pinned: bool) -> Program {
    let mut generator = Generator { rng, is_pinned, used: BTreeSet::new(), loops: Vec::new() };
    // Z3 gets shorter programs, or it would run out of budget on most.
    let (count, depth) = if is_pinned { (1, generator.pick(&[0, 0, 1, 1, 2])) } else { (3, 2) };
    let guarded = |_| {
        let statement = generator.statement(depth);
        format!("try {{\n{statement}\n}} catch (RuntimeException e) {{ trace = trace * 8 + number(e); }}\n")
    };
    let body: String = (0..count).map(guarded).collect();
    let Generator { mut rng, used, .. } = generator;
    let declarations: String = used.iter().map(|name| declaration(&mut rng, name, is_pinned) + "\n").collect();
    Program {
        code: format!("long trace = 0;\n{declarations}{body}"),
        variables: used.into_iter().chain(["trace".to_owned()]).collect(),
    }
}

impl Generator {
    fn block(&mut self, depth: u8) -> String {
        let count = self.rng.u8(1..=2);
        format!("{{ {} }}", (0..count).map(|_| self.statement(depth)).collect::<Vec<_>>().join(" "))
    }

    fn statement(&mut self, depth: u8) -> String {
        let Some(less) = depth.checked_sub(1) else { return self.simple() };
        match self.rng.u8(..10) {
            0 => format!("if ({}) {}", self.condition(1), self.block(less)),
            1 => format!("if ({}) {} else {}", self.condition(1), self.block(less), self.block(less)),
            2..=4 => self.repetition(less),
            5 | 6 => self.switch(less),
            7 | 8 => self.attempt(less),
            _ => self.simple(),
        }
    }

    fn simple(&mut self) -> String {
        let depth = self.rng.u8(1..=if self.is_pinned { 2 } else { 3 });
        match self.rng.u8(..16) {
            0 => self.box_update(depth - 1) + ";",
            1 => {
                let operator = self.pick(&["=", "&=", "|=", "^="]);
                format!("{} {operator} {};", self.variable("boolean", "1"), self.condition(depth))
            }
            2 => format!("{} += {};", self.variable("text", ""), self.piece(depth)),
            3 => format!("{} = {} + \"-\" + {};", self.variable("text", ""), self.piece(1), self.piece(1)),
            4 => {
                let ty = self.pick(ELEMENTS);
                format!("{} = new {ty}[{}];", self.variable(ty, "Array"), self.small(0))
            }
            5 if self.rng.bool() => format!("if ({}) throw new IllegalStateException();", self.condition(1)),
            5 => {
                let (kind, class) = (self.kind(), self.pick(&["Integer", "Long"]));
                format!("trace += ({class}) (Object) {};", self.number(kind, 1))
            }
            // A jump stands under an `if`, since javac rejects unreachable code.
            6..=8 if !self.loops.is_empty() => {
                let label = self.loops[self.rng.usize(..self.loops.len())].clone();
                let (jump, target) = (self.pick(&["break", "continue"]), self.pick(&["", &label]));
                format!("if ({}) {jump} {target};", self.condition(1))
            }
            _ => {
                let kind = self.kind();
                self.update(kind, depth) + ";"
            }
        }
    }

    fn repetition(&mut self, depth: u8) -> String {
        let (label, i) = (format!("loop{}", self.loops.len()), format!("i{}", self.loops.len()));
        self.loops.push(label.clone());
        let body = format!("{{ {} trace += {i}; }}", self.block(depth));
        self.loops.pop();
        let rounds = self.rng.u8(1..=if self.is_pinned { 2 } else { 4 });
        match self.rng.u8(..4) {
            0 => format!("{label}: for (int {i} = 0; {i} < {rounds}; {i}++) {body}"),
            1 => format!("{{ int {i} = 0; {label}: while ({i}++ < {rounds} && {}) {body} }}", self.condition(0)),
            2 => format!("{{ int {i} = 0; {label}: do {body} while (++{i} < {rounds}); }}"),
            _ => {
                let ty = self.pick(ELEMENTS);
                format!("{label}: for (long {i} : {}) {body}", self.variable(ty, "Array"))
            }
        }
    }

    fn switch(&mut self, depth: u8) -> String {
        let mut labels = ["case 0", "case 1", "case -1, 2", "default"];
        self.rng.shuffle(&mut labels);
        let (selector, has_arrows) = (self.small(1), self.rng.u8(..3) == 0);
        let arm = |label: &&str| match has_arrows {
            true => format!("{label} -> {{ {} }} ", self.statement(depth)),
            false => format!("{label}: {} {}", self.statement(depth), self.pick(&["", "break; "])),
        };
        format!("switch ({selector}) {{ {}}}", labels[..3].iter().map(arm).collect::<String>())
    }

    fn attempt(&mut self, depth: u8) -> String {
        let mut code = format!("try {}", self.block(depth));
        let (has_catch, has_finally) = self.pick(&[(true, false), (true, true), (false, true)]);
        if has_catch {
            let several = "ArithmeticException | NullPointerException | IndexOutOfBoundsException";
            let one = self.pick(EXCEPTIONS);
            let classes = self.pick(&[one, several, "RuntimeException"]);
            code += &format!(" catch ({classes} e{depth}) {{ trace += number(e{depth}); {} }}", self.statement(depth));
        }
        if has_finally {
            code += &format!(" finally {{ trace *= 3; {} }}", self.statement(depth));
        }
        code
    }
}
