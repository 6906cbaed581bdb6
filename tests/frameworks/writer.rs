//! What the generators share. Fixtures fold their numbers into `all` and `each`, so a test's outcome shows their order.

pub const FIELDS: &str = "static int all = 1; int each = 1;\n";

pub struct Writer {
    random: fastrand::Rng,
}

impl Writer {
    pub fn new(seed: u64) -> Writer {
        Writer { random: fastrand::Rng::with_seed(seed) }
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.random.usize(..count)
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    /// The usual text, but for one time in `count`.
    pub fn mostly<'a>(&mut self, count: usize, usual: &'a str, others: &[&'a str]) -> &'a str {
        if self.one_in(count) { self.pick(others) } else { usual }
    }

    /// Distinct ones, from a set so small that a subclass often overrides.
    pub fn names(&mut self, start: &str, most: usize) -> Vec<String> {
        let mut names = ["A", "B", "Zed", "Other"].map(|it| format!("{start}{it}")).to_vec();
        self.random.shuffle(&mut names);
        names.truncate(self.below(most + 1));
        names
    }

    pub fn step(&mut self, variable: &str) -> String {
        format!("{variable} = ({variable} * 31 + {}) % 10007;", self.below(100))
    }

    /// Holds four times in five.
    pub fn condition(&mut self, value: &str) -> String {
        format!("({value}) % 5 != {}", self.below(5))
    }

    /// `give_up` is a statement that makes the framework skip the test.
    pub fn body(&mut self, value: &str, give_up: &str) -> String {
        let (check, sometimes) = (self.condition(value), self.condition(value));
        let other = match self.below(10) {
            0 => "throw new IllegalStateException(\"boom\");",
            1 => "throw new IllegalArgumentException(\"bang\");",
            2 => give_up,
            _ => return format!("assertTrue({check});"),
        };
        format!("if ({sometimes}) {{ {other} }} assertTrue({check});")
    }

    pub fn before(&mut self, variable: &str, give_up: &str) -> String {
        let end = self.mostly(20, "", &[give_up, "throw new IllegalStateException(\"boom\");"]);
        format!("{} {end}", self.step(variable))
    }

    pub fn after(&mut self, variable: &str) -> String {
        let step = self.step(variable);
        if self.one_in(2) { format!("{step} assertTrue({});", self.condition(variable)) } else { step }
    }
}
