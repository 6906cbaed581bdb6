//! Markdown, as for a pull request.

use super::{Document, Finding, Severity};

/// A comment on a pull request has a limited size.
const MAX_FINDINGS: usize = 100;

/// The text, with nothing in it that Markdown, HTML or a forge would act on.
pub fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '<' | '>' | '|' | '@' | '$' => format!("&#{};", c as u32),
        '\\' | '`' | '*' | '_' | '[' | ']' | '!' | '~' | '#' => format!("\\{c}"),
        c if c.is_control() => " ".to_owned(),
        c => c.to_string(),
    };
    // A zero-width space keeps addresses and mentions from becoming links.
    text.chars()
        .map(escaped)
        .collect::<String>()
        .replace("://", ":&#8203;//")
        .replace("www.", "www&#8203;.")
        .replace("&#64;", "&#64;&#8203;")
}

pub fn list(findings: &[&Finding]) -> String {
    let item = |it: &&Finding| {
        let details = it.details.iter().skip(1).map(|line| format!("\n  - {}", escape(line))).collect::<String>();
        format!(
            "- **{}** {} ({}): {}{details}\n",
            escape(&it.rule),
            escape(&it.name),
            escape(&it.label.place.to_string()),
            escape(&it.label.message)
        )
    };
    let rest = (findings.len() > MAX_FINDINGS).then(|| format!("- and {} more\n", findings.len() - MAX_FINDINGS));
    findings.iter().take(MAX_FINDINGS).map(item).chain(rest).collect()
}

impl Document {
    pub fn markdown(&self) -> String {
        let findings = self.findings();
        let mut text = self.table().markdown();
        text.extend(self.next_steps().map(|it| format!("\n{}", it.markdown())));
        for (title, severity) in
            [("Faults", Severity::Error), ("Not yet verified or proved", Severity::Warning), ("Notes", Severity::Note)]
        {
            let chosen: Vec<&Finding> = findings.iter().filter(|it| it.severity == severity).collect();
            if !chosen.is_empty() {
                text += &format!("\n### {title}\n\n{}", list(&chosen));
            }
        }
        text
    }
}
