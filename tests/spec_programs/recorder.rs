//! A JVM that knows the members of some specs, and calls them on request. `Recorder.java` is the other end.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::TempDir;

use crate::common;
use crate::literals::Literal;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Field,
    Constructor,
    Static,
    Instance,
}

pub struct Member {
    number: usize,
    pub kind: Kind,
    pub owner: String,
    pub name: String,
    /// The types of the receiver, if there is one, and of the arguments.
    pub operands: Vec<String>,
    pub result: String,
    /// The types of operand that its result can serve as.
    pub gives: Vec<String>,
    /// Its result is of an interface that has a spec, as a view, an iterator or a wrapper is.
    pub gives_view: bool,
    /// A program may begin with it.
    pub is_start: bool,
}

#[derive(Clone)]
pub enum Value {
    Null,
    Literal(Literal),
    /// The outcome of the call with this number.
    Variable(usize),
    /// An object that the program has no name for.
    Other,
}

/// What a call has returned or thrown.
pub struct Outcome {
    pub is_thrown: bool,
    pub value: Value,
    /// Its class, or the nearest superclass that is public.
    pub class: String,
    /// The types that a program may take it for.
    pub views: Vec<String>,
    /// Of the types of all operands, those that it is an instance of.
    pub types: Vec<String>,
    /// The earlier variables of its class, and whether each is the same object.
    pub peers: Vec<(usize, bool)>,
    /// It is the string that a literal would give.
    pub is_pooled: bool,
}

pub struct Recorder {
    /// The helpers' classes. The JVM runs in this folder.
    folder: TempDir,
    specs: Vec<PathBuf>,
    jvm: Jvm,
}

struct Jvm {
    process: Child,
    answers: BufReader<ChildStdout>,
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

impl Recorder {
    pub fn start(specs: Vec<PathBuf>) -> (Recorder, Vec<Member>) {
        let folder = TempDir::new().unwrap();
        let helpers = common::files(&common::root().join("tests/spec_programs"), "java");
        common::jdk_tool(
            Command::new("javac")
                .args(["-J-XX:TieredStopAtLevel=1", "-Xlint:all", "-Werror", "-d"])
                .arg(folder.path())
                .args(helpers),
        );
        let (jvm, members) = Jvm::start(&folder, &specs);
        (Recorder { folder, specs, jvm }, members)
    }

    /// Forgets the variables.
    pub fn reset(&mut self) {
        self.jvm.ask("reset");
    }

    /// `None` if the call hangs or makes something too large. The program must end then.
    pub fn call(&mut self, member: &Member, operands: &[Value]) -> Option<Outcome> {
        let operands: String = operands.iter().map(|it| format!("\t{}", it.encode())).collect();
        let answer = self.jvm.ask(&format!("call\t{}{operands}", member.number));
        if answer == "hangs" {
            self.jvm = Jvm::start(&self.folder, &self.specs).0;
        }
        let [ending, value, class, views, types, peers, is_pooled] = answer.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let peer = |word: &str| word.split_once(':').map(|(at, is_same)| (at.parse().unwrap(), is_same == "true"));
        Some(Outcome {
            is_thrown: ending == "throws",
            value: Value::decode(value),
            class: class.to_owned(),
            views: words(views),
            types: words(types),
            peers: peers.split_whitespace().filter_map(peer).collect(),
            is_pooled: is_pooled == "true",
        })
    }

    /// What the array in this variable holds now.
    pub fn elements(&mut self, variable: usize) -> Vec<Value> {
        self.jvm.ask(&format!("elements\t{variable}")).split_whitespace().map(Value::decode).collect()
    }
}

impl Jvm {
    fn start(folder: &TempDir, specs: &[PathBuf]) -> (Jvm, Vec<Member>) {
        let mut java = Command::new("java");
        java.args(["-Xmx128m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", ".", "Recorder"]).args(specs);
        let mut process = java.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut jvm = Jvm { answers: BufReader::new(process.stdout.take().unwrap()), process };
        let listing = std::iter::repeat_with(|| jvm.line()).take_while(|line| !line.is_empty());
        let members = listing.enumerate().map(|(number, line)| Member::decode(number, &line)).collect();
        (jvm, members)
    }

    fn ask(&mut self, request: &str) -> String {
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\n").as_bytes()).unwrap();
        self.line()
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.answers.read_line(&mut line).unwrap() > 0, "the recorder has ended");
        line.trim_end_matches(['\r', '\n']).to_owned()
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        // This closes its input, at which it ends.
        self.process.wait().unwrap();
    }
}

impl Member {
    fn decode(number: usize, line: &str) -> Member {
        let [kind, owner, name, parameters, result, gives, gives_view] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("the recorder lists no member in `{line}`");
        };
        let (kind, receiver) = match kind {
            "field" => (Kind::Field, ""),
            "constructor" => (Kind::Constructor, ""),
            "static" => (Kind::Static, ""),
            _ => (Kind::Instance, owner),
        };
        let (owner, name, result) = (owner.to_owned(), name.to_owned(), result.to_owned());
        let operands = words(&format!("{receiver} {parameters}"));
        let (gives, gives_view) = (words(gives), gives_view == "true");
        Member { number, kind, owner, name, operands, result, gives, gives_view, is_start: false }
    }

    pub fn is_sample(&self) -> bool {
        self.owner.ends_with("Samples")
    }
}

impl Value {
    fn decode(word: &str) -> Value {
        match word.split_once(':') {
            Some(("variable", number)) => Value::Variable(number.parse().unwrap()),
            Some((kind, units)) => Value::Literal(Literal::decode(kind, units)),
            None if word == "null" => Value::Null,
            None => Value::Other,
        }
    }

    fn encode(&self) -> String {
        match self {
            Value::Literal(literal) => literal.encode(),
            Value::Variable(number) => format!("variable:{number}"),
            Value::Null => "null".to_owned(),
            Value::Other => unreachable!("an operand has a name"),
        }
    }
}
