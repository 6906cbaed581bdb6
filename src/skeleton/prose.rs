//! Conditions in plain Javadoc, such as "if a or b is null". A sentence is understood whole, or not at all.

use crate::ir::Prim;
use crate::model::{Program, Type};

/// Words that may stand before a parameter's name, and after it.
const ARTICLES: [&str; 7] = ["either", "both", "the", "specified", "given", "supplied", "input"];
const NOUNS: [&str; 6] = ["parameter", "argument", "array", "string", "value", "object"];
/// The longer of two that start alike comes first.
const RELATIONS: [(&str, &str); 17] = [
    ("less than or equal to", "<="),
    ("greater than or equal to", ">="),
    ("less than", "<"),
    ("smaller than", "<"),
    ("greater than", ">"),
    ("larger than", ">"),
    ("at least", ">="),
    ("at most", "<="),
    ("equal to", "=="),
    ("<=", "<="),
    (">=", ">="),
    ("<", "<"),
    (">", ">"),
    ("==", "=="),
    ("!=", "!="),
    ("equals", "=="),
    ("exceeds", ">"),
];
const SIGNS: [(&str, &str); 6] =
    [("negative", "<"), ("positive", ">"), ("zero", "=="), ("0", "=="), ("non-negative", ">="), ("non-zero", "!=")];

#[derive(Clone, PartialEq)]
pub enum Condition {
    /// It and its negation, as JML.
    Test(String, String),
    Any(Vec<Condition>),
    All(Vec<Condition>),
}

impl Condition {
    pub fn is_null(name: &str) -> Condition {
        Condition::Test(format!("{name} == null"), format!("{name} != null"))
    }

    pub fn negated(&self) -> Condition {
        match self {
            Condition::Test(holds, fails) => Condition::Test(fails.clone(), holds.clone()),
            Condition::Any(parts) => Condition::All(parts.iter().map(Condition::negated).collect()),
            Condition::All(parts) => Condition::Any(parts.iter().map(Condition::negated).collect()),
        }
    }

    pub fn conjuncts(&self) -> Vec<Condition> {
        match self {
            Condition::All(parts) => parts.iter().flat_map(Condition::conjuncts).collect(),
            Condition::Any(parts) if parts.len() == 1 => parts[0].conjuncts(),
            _ => vec![self.clone()],
        }
    }

    pub fn disjuncts(&self) -> Vec<Condition> {
        self.negated().conjuncts().iter().map(Condition::negated).collect()
    }

    /// Without the parts that these conditions decide.
    pub fn given(&self, known: &[Condition]) -> Condition {
        let (mut known, mut left) = (known.to_vec(), Vec::new());
        for conjunct in self.conjuncts() {
            let mut ways = conjunct.disjuncts();
            if ways.len() > 1 && !ways.iter().any(|it| known.contains(it)) {
                ways = conjunct.negated().given(&known).negated().disjuncts();
            }
            if !ways.iter().any(|it| known.contains(it)) {
                known.push(Condition::Any(ways.clone()).conjuncts().remove(0));
                left.push(Condition::Any(ways));
            }
        }
        Condition::All(left)
    }

    pub fn text(&self) -> String {
        match (&self.conjuncts()[..], &self.disjuncts()[..]) {
            ([Condition::Test(holds, _)], _) => holds.clone(),
            ([], _) => "true".to_owned(),
            (_, []) => "false".to_owned(),
            ([_], ways) => ways.iter().map(Condition::operand).collect::<Vec<_>>().join(" || "),
            (all, _) => all.iter().map(Condition::operand).collect::<Vec<_>>().join(" && "),
        }
    }

    fn operand(&self) -> String {
        if matches!(self, Condition::Test(..)) { self.text() } else { format!("({})", self.text()) }
    }
}

/// A tag's words without their markup, and with nothing that would end an informal predicate.
pub fn plain_words(words: &str) -> String {
    let mut text = words.replace("{@inheritDoc}", "");
    for markup in ["{@code ", "{@link ", "{@linkplain ", "{@literal ", "}", "<code>", "</code>", "<p>", "<tt>", "</tt>"]
    {
        text = text.replace(markup, "");
    }
    text.replace("&lt;", "<").replace("&gt;", ">").replace("*)", "* )").replace("*/", "* /").trim().to_owned()
}

/// A method's parameters, which are all that a sentence can be about.
pub struct Reader<'a> {
    pub program: &'a Program,
    pub params: &'a [(String, Type)],
}

type Words<'w> = &'w [&'w str];

fn after<'w>(words: Words<'w>, phrase: &str) -> Option<Words<'w>> {
    phrase
        .split(' ')
        .try_fold(words, |rest, word| rest.split_first().filter(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1))
}

fn after_any<'w>(words: Words<'w>, phrases: &[&str]) -> Option<Words<'w>> {
    phrases.iter().find_map(|it| after(words, it))
}

/// "and" gives true, "or" false, and a comma alone neither.
fn connective(words: Words<'_>) -> Option<(Option<bool>, Words<'_>)> {
    let rest = after(words, ",").unwrap_or(words);
    let joined = [("and", true), ("&&", true), ("or", false), ("||", false)];
    let found = joined.iter().find_map(|it| Some((Some(it.1), after(rest, it.0)?)));
    found.or((rest.len() < words.len()).then_some((None, rest)))
}

/// One item, or several with one kind of connective. It ends before a connective that no item follows.
fn list<'w, T>(
    words: Words<'w>,
    item: impl Fn(Words<'w>) -> Option<(T, Words<'w>)>,
) -> Option<(Vec<T>, bool, Words<'w>)> {
    let (first, mut rest) = item(words)?;
    let (mut items, mut kinds) = (vec![first], Vec::new());
    while let Some((kind, (next, later))) = connective(rest).and_then(|it| Some((it.0, item(it.1)?))) {
        items.push(next);
        kinds.extend(kind);
        rest = later;
    }
    kinds.dedup();
    (kinds.len() == usize::from(items.len() > 1)).then_some((items, kinds == [true], rest))
}

fn joined(mut parts: Vec<Condition>, is_all: bool) -> Condition {
    match parts.len() {
        1 => parts.remove(0),
        _ if is_all => Condition::All(parts),
        _ => Condition::Any(parts),
    }
}

impl<'a> Reader<'a> {
    /// Of "if …", as after the class in a `@throws`.
    pub fn condition(&self, sentence: &str) -> Option<Condition> {
        self.whole(sentence, &["if", "when", ""], &[])
    }

    /// Of "true if …", as in the `@return` of a boolean method.
    pub fn truth(&self, sentence: &str) -> Option<Condition> {
        let endings = ["false otherwise", "otherwise false", "else false", "false if not", "and false otherwise"];
        self.whole(sentence, &["true if and only if", "true iff", "true if", "true when", "whether"], &endings)
    }

    fn whole(&self, sentence: &str, openings: &[&str], endings: &[&str]) -> Option<Condition> {
        let spaced = sentence.trim_end_matches('.').replace([',', ';'], " , ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let start = after_any(&words, openings).or(openings.contains(&"").then_some(&words))?;
        let (parts, is_all, rest) = list(start, |it| self.statement(after_any(it, &["if", "when"]).unwrap_or(it)))?;
        let rest = after_any(after(rest, ",").unwrap_or(rest), endings).unwrap_or(rest);
        rest.is_empty().then(|| joined(parts, is_all).given(&[]))
    }

    fn parameter<'w>(&self, mut words: Words<'w>) -> Option<(&'a (String, Type), Words<'w>)> {
        let named = |word: &&str| self.params.iter().find(|it| it.0 == *word);
        while words.first().is_some_and(|it| named(it).is_none()) {
            words = after_any(words, &ARTICLES).or(after_any(words, &NOUNS[..2]))?;
        }
        Some((named(words.first()?)?, after_any(&words[1..], &NOUNS).unwrap_or(&words[1..])))
    }

    /// "a or b is null or empty", or "x < 0".
    fn statement<'w>(&self, words: Words<'w>) -> Option<(Condition, Words<'w>)> {
        let (subjects, is_of_all, rest) = list(words, |it| self.parameter(it))?;
        let rest = after_any(rest, &["is", "are"]).unwrap_or(rest);
        let (is_denied, rest) = after(rest, "not").map_or((false, rest), |it| (true, it));
        let (mut parts, mut end) = (Vec::new(), rest);
        for subject in subjects {
            let (said, is_all, later) = list(rest, |it| self.property(subject, it))?;
            // "not null and empty" can be read in two ways.
            if is_denied && is_all {
                return None;
            }
            parts.push(if is_denied { joined(said, is_all).negated() } else { joined(said, is_all) });
            end = later;
        }
        Some((joined(parts, is_of_all), end))
    }

    fn property<'w>(&self, (name, ty): &(String, Type), words: Words<'w>) -> Option<(Condition, Words<'w>)> {
        let is = |phrase: &str, condition: Condition| Some((condition, after(words, phrase)?));
        let test = |holds: String| Condition::Test(holds.clone(), format!("!{holds}"));
        let Some(prim) = ty.prim() else {
            let null = Condition::is_null(name);
            let empty = || is("empty", Condition::All(vec![null.negated(), self.emptiness(name, ty)?]));
            let forms = [("null", true), ("== null", true), ("non-null", false), ("!= null", false)];
            return forms
                .iter()
                .find_map(|it| is(it.0, if it.1 { null.clone() } else { null.negated() }))
                .or_else(empty);
        };
        if prim == Prim::Boolean {
            return is("true", test(name.clone())).or_else(|| is("false", test(name.clone()).negated()));
        }
        let compared = |op: &str, other: &str, is_exact: bool| {
            let (holds, pairs) = (format!("{name} {op} {other}"), [["<", ">="], [">", "<="], ["==", "!="]]);
            let opposite = pairs.iter().filter(|it| it.contains(&op)).flatten().find(|it| **it != op);
            // No order holds of NaN.
            let fails =
                opposite.filter(|_| is_exact).map_or(format!("!({holds})"), |it| format!("{name} {it} {other}"));
            Condition::Test(holds, fails)
        };
        let related = RELATIONS.iter().find_map(|it| {
            let (other, is_exact, rest) = self.number(after(words, it.0)?)?;
            Some((compared(it.1, &other, is_exact && prim.is_integral()), rest))
        });
        related
            .or_else(|| SIGNS.iter().find_map(|it| is(it.0, compared(it.1, "0", prim.is_integral()))))
            .or_else(|| is("NaN", test(format!("Double.isNaN({name})"))).filter(|_| prim.is_floating()))
    }

    /// A literal or a parameter, and whether it is an integer.
    fn number<'w>(&self, words: Words<'w>) -> Option<(String, bool, Words<'w>)> {
        let word = [("zero", "0"), ("one", "1")].iter().find(|it| words.first() == Some(&it.0)).map(|it| it.1);
        if let Ok(literal) = word.unwrap_or(words.first()?).parse::<i32>() {
            return Some((literal.to_string(), true, &words[1..]));
        }
        let ((name, ty), rest) = self.parameter(words)?;
        Some((name.clone(), ty.prim().filter(|it| *it != Prim::Boolean)?.is_integral(), rest))
    }

    fn emptiness(&self, name: &str, ty: &Type) -> Option<Condition> {
        let is_a = |class: &str| {
            self.program.qualified_class(class).is_some_and(|it| self.program.is_erased_subtype(ty, &it.into()))
        };
        let size = if ty.element().is_some() {
            "length"
        } else if is_a("java.lang.CharSequence") {
            "length()"
        } else if is_a("java.util.Collection") || is_a("java.util.Map") {
            "size()"
        } else {
            return None;
        };
        Some(Condition::Test(format!("{name}.{size} == 0"), format!("{name}.{size} != 0")))
    }
}
